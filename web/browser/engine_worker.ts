// The page's end of one worker.
import type { EngineReply } from "../worker/engine";
import type { Answer, Order, Parts } from "../worker/messages";

/** The worker, or the engine in it, never began to work. */
export class Unstarted extends Error {}

function crashOf(words: string): Error {
  const cause = /memory|alloc|OOM/i.test(words) && !/out of bounds/.test(words);
  return new Error(
    cause
      ? "This run needed more memory than the browser gives. Try a smaller one. Your code is kept."
      : `The run broke off inside smemlab (${words}). Your code is kept, and you can run again.`,
  );
}

export class EngineWorker {
  hasEnded = false;
  private readonly worker: Worker;
  private hasAnswered = false;
  private readonly waiting: { resolve(reply: EngineReply): void; reject(error: Error): void }[] =
    [];

  constructor(
    address: string,
    private parts: Parts | undefined,
  ) {
    this.worker = new Worker(address, { type: "module" });
    this.worker.onmessage = ({ data }) => this.hear(data);
    this.worker.onerror = (event) => {
      event.preventDefault();
      const words = event.message || "its script did not load";
      this.hear(this.hasAnswered ? { crash: words } : { unstarted: words });
    };
  }

  ask(order: Order): Promise<EngineReply> {
    return new Promise((resolve, reject) => {
      this.worker.postMessage({ ...order, parts: this.parts });
      this.parts = undefined;
      this.waiting.push({ resolve, reject });
    });
  }

  /** Whatever still waits fails with that error. */
  end(error: Error): void {
    this.hasEnded = true;
    this.worker.terminate();
    for (const { reject } of this.waiting.splice(0)) reject(error);
  }

  private hear(answer: Answer): void {
    this.hasAnswered = true;
    if ("reply" in answer) this.waiting.shift()?.resolve(answer.reply);
    else if ("refusal" in answer) this.waiting.shift()?.reject(new Error(answer.refusal));
    else this.end("crash" in answer ? crashOf(answer.crash) : new Unstarted(answer.unstarted));
  }
}
