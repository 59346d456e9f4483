// The launches of a playground's kernel. The engine suggests one until the reader writes their own.
import type { Backend } from "./backend";
import { button, make, remark } from "./dom";
import type { Kernel } from "./kernel";
import type { Input } from "./runner";
import { keep, recall } from "./storage";

const help =
  "One launch on each line. `float[64]` is a buffer of made-up values; add `=zero`, `=ramp` or `=unwritten` for others. `sums:float[64]` is the same memory wherever it is named.";

export class LaunchForm implements Input {
  private readonly field = make("textarea", { rows: 4, spellcheck: false, autocapitalize: "off" });
  private readonly again = button("Suggest one", () => this.useSuggestions());
  readonly element = make(
    "div",
    { className: "launches" },
    make("label", {}, make("h3", {}, "Launches"), this.field),
    remark(help),
    this.again,
  );
  /** The code that the field's text was suggested for. */
  private suggestedFor: string | undefined;
  private suggesting = Promise.resolve();
  private timer: number | undefined;
  private readonly listeners: (() => void)[] = [];

  /** The browser keeps the reader's own under `key`. `given` are those of a link. */
  constructor(
    private readonly backend: Backend,
    private readonly kernel: Kernel,
    private readonly key: string,
    private readonly given: string,
    submit: () => void,
  ) {
    this.field.value = recall(key) ?? given;
    this.field.setAttribute("autocorrect", "off");
    this.again.hidden = this.field.value === "";
    this.field.oninput = () => {
      this.again.hidden = false;
      keep(key, this.text);
      this.tell();
    };
    this.field.onkeydown = (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) submit();
    };
    kernel.listen(() => this.suggestSoon(400));
    this.suggestSoon(0);
  }

  get text(): string {
    return this.field.value;
  }

  listen(listener: () => void): void {
    this.listeners.push(listener);
  }

  /** Brings a suggestion up to date with the code. */
  settle(): Promise<void> {
    this.suggesting = this.suggesting.then(() => this.suggest());
    return this.suggesting;
  }

  private async suggest(): Promise<void> {
    const code = this.kernel.text;
    if (this.isOwn || code === this.suggestedFor) return;
    // A run tells of any failure, and code that is half typed keeps its last launch.
    const reply = await this.backend.work("suggest", { code }).catch(() => undefined);
    if (reply === undefined || this.isOwn || code !== this.kernel.text) return;
    this.suggestedFor = code;
    if (reply.launch !== "") this.field.value = reply.launch;
    this.tell();
  }

  startAgain(): void {
    this.useSuggestions();
    if (this.given === "") return;
    this.field.value = this.given;
    this.again.hidden = false;
    this.tell();
  }

  private useSuggestions(): void {
    if (document.activeElement === this.again) this.field.focus();
    this.again.hidden = true;
    this.suggestedFor = undefined;
    keep(this.key, null);
    this.suggestSoon(0);
  }

  private get isOwn(): boolean {
    return !this.again.hidden;
  }

  private suggestSoon(milliseconds: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.settle(), milliseconds);
  }

  private tell(): void {
    for (const listener of this.listeners) listener();
  }
}
