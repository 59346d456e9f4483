// Runs one request at a time, with a Stop button, and keeps what is on show from outliving the code
// that it came from.
import type { Backend, Replies } from "./backend";
import { button, make, sentence } from "./dom";
import { Projector } from "./projector";

/** A text that the reader can change. */
export interface Input {
  readonly text: string;
  listen(listener: () => void): void;
}

const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(0);

export class Runner {
  /** The one whose request a page's back end is working on. */
  private static busy: Runner | undefined;

  private readonly status = make("p", { className: "status", role: "status" });
  private readonly bar = make("progress", { ariaLabel: "The compiler's download" });
  private readonly amount = make("span", { className: "remark" });
  private readonly stopButton = button("Stop", () => this.stop());
  readonly element = make(
    "div",
    { className: "state" },
    this.status,
    this.bar,
    this.amount,
    this.stopButton,
  );
  private running: AbortController | undefined;
  private failure: string | undefined;
  private textsAtFailure = "";
  private verdict = "";
  private projector: Projector | undefined;
  /** The inputs, and those of their texts that the result is of. */
  private readonly shown = new Map<Input, string>();
  private said = "";
  private hadFocus: Element | null = null;
  private readonly starters: HTMLElement[] = [];

  /** `result` gives the element that has the result. */
  constructor(
    private readonly backend: Backend,
    private readonly result: () => HTMLElement,
    private readonly whenChanged: string,
  ) {
    backend.compiler?.listen(() => this.update());
    this.update();
  }

  watch(input: Input, shownText: string): void {
    this.shown.set(input, shownText);
    input.listen(() => this.update());
    this.update();
  }

  /** A button that rests while something runs. Unlike a disabled one, it keeps the focus. */
  starter(label: string, start: () => void): HTMLElement {
    const starter = button(label, () => this.isRunning || start(), "primary");
    this.starters.push(starter);
    return starter;
  }

  /** `show` gives a verdict's markup, if any. It isn't called after a failure, a stop or a later run. */
  async run<Action extends keyof Replies>(
    action: Action,
    request: () => object | Promise<object>,
    show: (reply: Replies[Action], projector: Projector | undefined) => string | undefined,
  ): Promise<void> {
    Runner.busy?.abandon();
    Runner.busy = this;
    this.running = new AbortController();
    this.hadFocus = document.activeElement;
    const { signal } = this.running;
    this.update();
    try {
      const asked = await request();
      const texts = [...this.shown.keys()].map((input) => [input, input.text] as const);
      const reply = await this.backend.work(action, asked, signal);
      // Where the browser can't draw, the page has said so, and the verdict still counts.
      const opening = reply.showings.length > 0 ? Projector.open(reply.showings) : undefined;
      const projector = await opening?.catch(() => undefined);
      if (signal.aborted) return projector?.close();
      for (const [input, text] of texts) this.shown.set(input, text);
      this.projector?.close();
      this.projector = projector;
      if (projector && this.backend.keepsRuns) {
        const of = { action, request: asked };
        projector.inspect = async (wanted) =>
          (await this.backend.work("formula", { ...wanted, of })).inspection;
      }
      this.verdict = show(reply, projector) ?? "";
      this.finish(undefined);
    } catch (error) {
      if (!signal.aborted) this.finish(error instanceof Error ? error.message : String(error));
    }
  }

  get isRunning(): boolean {
    return this.running !== undefined;
  }

  private stop(): void {
    Runner.busy?.abandon();
    this.backend.compiler?.stop();
  }

  private abandon(): void {
    this.running?.abort();
    if (this.running) this.finish("Stopped.");
  }

  private finish(failure: string | undefined): void {
    Runner.busy = this.running = undefined;
    this.failure = failure;
    this.textsAtFailure = this.texts;
    this.update();
  }

  private get texts(): string {
    return JSON.stringify([...this.shown.keys()].map(({ text }) => text));
  }

  private update(): void {
    const result = this.result();
    const hasResult = result.childElementCount > 0 || this.verdict !== "";
    const differs = [...this.shown].some(([input, text]) => input.text !== text);
    const isOld = hasResult && (differs || this.failure !== undefined);
    result.classList.toggle("old", isOld || this.isRunning);
    for (const starter of this.starters) starter.ariaDisabled = String(this.isRunning);
    const download = this.shown.size > 0 ? this.backend.compiler?.progress : undefined;
    this.showProgress(download);
    const failure = this.texts === this.textsAtFailure ? this.failure : undefined;
    this.status.classList.toggle("bad", !download && !this.running && failure !== undefined);
    if (download) this.say("Loading the compiler…");
    else if (this.running) this.say("Running…");
    else if (failure !== undefined) this.say(failure);
    else if (isOld) this.say(this.whenChanged);
    else this.say(this.verdict, true);
  }

  private showProgress(download: { bytes: number; total: number } | undefined): void {
    const isIdle = !download && !this.running;
    if (
      isIdle &&
      document.activeElement === this.stopButton &&
      this.hadFocus instanceof HTMLElement
    )
      this.hadFocus.focus({ preventScroll: true });
    this.stopButton.hidden = isIdle;
    this.bar.hidden = this.amount.hidden = !download;
    if (!download) return;
    const { bytes, total } = download;
    if (bytes < total) this.bar.value = bytes / total;
    else this.bar.removeAttribute("value");
    this.amount.textContent = `${megabytes(bytes)}${total > 0 ? ` of ${megabytes(total)}` : ""} MB`;
  }

  /** A screen reader speaks each change, so the same words are not set twice. */
  private say(words: string, areMarkup = false): void {
    if (words === this.said) return;
    this.said = words;
    if (areMarkup) this.status.innerHTML = words;
    else this.status.replaceChildren(...sentence(words));
  }
}
