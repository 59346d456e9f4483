// Shows one step at a time.
import { button, make, one, present } from "./dom";
import type { Step } from "./step";

interface Hooks {
  opened?(index: number): void;
  /** By the reader. */
  turned(index: number): void;
  /** Where Next leads from the last step. */
  home?: HTMLElement | null;
}

const titleOf = (step: Step): HTMLElement => one(step.section, "h2");

export class Pager {
  /** A mark for each step, for the caller to place. */
  readonly marks = make("nav", { className: "marks", ariaLabel: "Steps" });
  private current = 0;
  private readonly back = button("Back", () => this.turn(this.current - 1));
  private readonly next = button("Next", () => this.goOn(), "primary");
  private readonly turns = make(
    "nav",
    { className: "turns", ariaLabel: "Back and next" },
    this.back,
    this.next,
  );

  constructor(
    private readonly steps: Step[],
    private readonly hooks: Hooks,
  ) {
    steps.forEach((step, index) => {
      const label = `Step ${index + 1}: ${titleOf(step).textContent}`;
      const mark = button("", () => this.turn(index));
      this.marks.append(Object.assign(mark, { ariaLabel: label, title: label }));
    });
  }

  get step(): Step {
    return present(this.steps[this.current]);
  }

  open(index: number): void {
    const last = this.steps.length - 1;
    const current = Math.min(Math.max(index, 0), last);
    this.current = current;
    this.steps.forEach(({ section }, at) => {
      section.classList.toggle("away", at !== current);
      present(this.marks.children[at]).ariaCurrent = at === current ? "step" : null;
    });
    this.back.disabled = current === 0;
    this.next.disabled = current === last && !this.hooks.home;
    this.next.textContent = current === last && this.hooks.home ? "Lessons" : "Next";
    one(this.step.section, ".text").append(this.turns);
    this.hooks.opened?.(current);
    this.step.draw();
  }

  /** The arrow keys turn, unless the reader is typing or choosing. */
  press(event: KeyboardEvent): void {
    const typing =
      event.target instanceof Element &&
      event.target.closest("input, textarea, select, .cm-editor");
    if (typing || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "ArrowRight") this.turn(this.current + 1);
    if (event.key === "ArrowLeft") this.turn(this.current - 1);
  }

  private goOn(): void {
    if (this.current < this.steps.length - 1) this.turn(this.current + 1);
    else this.hooks.home?.click();
  }

  private turn(index: number): void {
    this.open(index);
    const title = titleOf(this.step);
    title.tabIndex = -1;
    title.focus({ preventScroll: true });
    this.hooks.turned(this.current);
  }
}
