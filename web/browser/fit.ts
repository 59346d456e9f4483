// Makes a row's pictures as tall as leaves the whole row, with its bar, on the screen.
import { all } from "./dom";

const sum = (numbers: number[]): number => numbers.reduce((total, each) => total + each, 0);
const picturesIn = (parent: HTMLElement): SVGSVGElement[] => [
  ...parent.querySelectorAll<SVGSVGElement>("article .frame > svg"),
];

/** What must share the screen with the row. Below an editor, the reader scrolls to the row. */
function heightAbove(stages: HTMLElement, section: HTMLElement): number {
  if (section.closest("main")?.querySelector("section:not(.away) .cm-editor, .playground"))
    return 30;
  const show = stages.parentElement ?? stages;
  return section.offsetTop + stages.getBoundingClientRect().top - show.getBoundingClientRect().top;
}

/** The style sheet takes `--around` from the screen's height, and gives each picture its `--share`. */
export function fitToScreen(stages: HTMLElement): void {
  const section = stages.closest("section");
  if (!section || !stages.offsetParent) return;
  const cards = all(stages, "article");
  const areStacked = cards[0]?.offsetTop !== cards.at(-1)?.offsetTop;
  const columns = areStacked ? [picturesIn(stages)] : cards.map(picturesIn);
  let tallest = 0;
  for (const column of columns) {
    const wanted = sum(column.map((svg) => svg.height.baseVal.value));
    for (const svg of column)
      svg.parentElement?.style.setProperty("--share", String(svg.height.baseVal.value / wanted));
    tallest = Math.max(tallest, sum(column.map((svg) => svg.getBoundingClientRect().height)));
  }
  const around = heightAbove(stages, section) + stages.offsetHeight - tallest;
  stages.style.setProperty("--around", `${Math.ceil(around)}px`);
}
