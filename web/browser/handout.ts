// What is printed: every step as a new reader finds it, with nothing of this reader's work.
import { all, make, one } from "./dom";
import type { Projector } from "./projector";
import { keepSecret, project } from "./stages";

function handoutOf(sections: HTMLElement[], projector: Projector | undefined): HTMLElement {
  const copies = sections.map((section) => section.cloneNode(true) as HTMLElement);
  const withAnswers = "solutions" in document.body.dataset;
  for (const copy of copies) {
    const asks = copy.querySelector(".question") !== null;
    for (const stages of all(copy, ".stages")) {
      keepSecret(stages, asks && !withAnswers);
      if (projector) project(stages, projector, true);
    }
    for (const folder of all(copy, "details:not(.aside)")) folder.setAttribute("open", "");
    if (!withAnswers) continue;
    for (const answer of all(copy, ".answer.right")) answer.ariaPressed = "true";
    for (const reason of all(copy, ".reason")) reason.hidden = false;
  }
  return make("div", { className: "handout" }, ...copies);
}

/** Call before anything changes the sections. */
export function prepareHandout(
  sections: HTMLElement[],
  projector: () => Projector | undefined,
): void {
  const untouched = sections.map((section) => section.cloneNode(true) as HTMLElement);
  let handout: HTMLElement | undefined;
  const add = (): void => {
    handout?.remove();
    handout = handoutOf(untouched, projector());
    one(document, "main").after(handout);
  };
  addEventListener("beforeprint", add);
  addEventListener("afterprint", () => handout?.remove());
}
