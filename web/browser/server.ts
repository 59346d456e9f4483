// The back end of a page that `smemlab serve` has sent.
import type { Backend, Replies } from "./backend";
import { unpack } from "./projector";

export class Server implements Backend {
  private editorTries = 0;

  constructor(private readonly lesson: string) {}

  async work<Action extends keyof Replies>(
    action: Action,
    request: object,
    signal?: AbortSignal,
  ): Promise<Replies[Action]> {
    const [response, text] = await fetch(action, {
      method: "POST",
      signal,
      body: JSON.stringify({ lesson: this.lesson, ...request }),
      headers: { "Content-Type": "application/json" },
    })
      .then(async (answer) => [answer, await answer.text()] as const)
      .catch(() => {
        throw new Error("The server does not answer. Your code is kept in this browser.");
      });
    if (!response.ok) throw new Error(text || response.statusText);
    const reply = JSON.parse(text);
    return { ...reply, showings: reply.showings ? unpack(reply.showings) : new Uint8Array() };
  }

  loadEditor(): ReturnType<Backend["loadEditor"]> {
    // A browser remembers a failed address, so each try has its own.
    const address = `./editor.js?${this.editorTries}`;
    return import(address).catch(() => {
      ++this.editorTries;
      throw new Error("The server does not answer.");
    });
  }
}
