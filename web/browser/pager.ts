// Shows one step at a time.
import { button, make, one, present } from "./dom";
import type { Step } from "./step";
import { progressIn, record } from "./storage";

export function paginate(
  steps: Step[],
  lesson: string | undefined,
  opened: (index: number) => void,
): void {
  const last = steps.length - 1;
  let current = 0;
  const titleOf = (step: Step): HTMLElement => one(step.section, "h2");
  const marks = steps.map((step, index) => {
    const label = `Step ${index + 1}: ${titleOf(step).textContent}`;
    return make("button", {
      type: "button",
      ariaLabel: label,
      title: label,
      onclick: () => turn(index),
    });
  });
  const back = button("Back", () => turn(current - 1));
  const next = button(
    "Next",
    () => {
      if (current < last) turn(current + 1);
      else home?.click();
    },
    "primary",
  );
  const home = document.querySelector<HTMLElement>("header a");
  const turns = make("nav", { className: "turns", ariaLabel: "Back and next" }, back, next);

  function open(index: number): void {
    current = Math.min(Math.max(index, 0), last);
    const step = present(steps[current]);
    steps.forEach(({ section }, at) => {
      section.classList.toggle("away", at !== current);
      present(marks[at]).ariaCurrent = at === current ? "step" : null;
    });
    back.disabled = current === 0;
    next.disabled = current === last && home === null;
    next.textContent = current === last && home !== null ? "Lessons" : "Next";
    one(step.section, ".text").append(turns);
    step.draw();
    opened(current);
    record(lesson, (progress) => {
      progress.section = current;
      progress.finished ||= "finishes" in step.section.dataset;
    });
  }

  function turn(index: number): void {
    open(index);
    if (location.protocol !== "about:") history.replaceState(null, "", `#${current + 1}`);
    const title = titleOf(present(steps[current]));
    title.tabIndex = -1;
    title.focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  const named = (): number => Number.parseInt(location.hash.slice(1), 10) - 1;
  one(document, "header").append(make("nav", { className: "marks", ariaLabel: "Steps" }, ...marks));
  addEventListener("hashchange", () => open(named() || 0));
  addEventListener("keydown", (event) => {
    const typing =
      event.target instanceof Element && event.target.closest("input, select, .cm-editor");
    if (typing || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "ArrowRight") turn(current + 1);
    if (event.key === "ArrowLeft") turn(current - 1);
  });
  if (named() >= 0) open(named());
  else open(lesson === undefined ? 0 : progressIn(lesson).section);
}
