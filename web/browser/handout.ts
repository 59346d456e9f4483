// What is printed: every step as a new reader finds it, with nothing of this reader's work.
import type { Album } from "./album";
import { all, make, one } from "./dom";
import { project } from "./film";

function handoutOf(sections: HTMLElement[], album: Album): HTMLElement {
  const copies = sections.map((section) => section.cloneNode(true) as HTMLElement);
  const withAnswers = "solutions" in document.body.dataset;
  for (const copy of copies) {
    const asks = copy.querySelector(".question") !== null;
    for (const stages of all(copy, ".stages")) project(stages, album, asks && !withAnswers);
    for (const folder of all(copy, "details:not(.aside)")) folder.setAttribute("open", "");
    if (!withAnswers) continue;
    for (const answer of all(copy, ".answer.right")) answer.ariaPressed = "true";
    for (const reason of all(copy, ".reason")) reason.hidden = false;
  }
  return make("div", { className: "handout" }, ...copies);
}

/** Call before anything changes the sections. */
export function prepareHandout(sections: HTMLElement[], album: Album): void {
  const untouched = sections.map((section) => section.cloneNode(true) as HTMLElement);
  let handout: HTMLElement | undefined;
  const add = (): void => {
    handout ??= handoutOf(untouched, album);
    one(document, "main").after(handout);
  };
  addEventListener("beforeprint", add);
  addEventListener("afterprint", () => handout?.remove());
}
