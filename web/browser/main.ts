import { Album } from "./album";
import { all, make, one, present } from "./dom";
import { paginate } from "./pager";
import { Step } from "./step";
import { progressIn } from "./storage";
import { furnish } from "./workshop";

function markProgress(): void {
  for (const link of all(document, ".course a")) {
    const { solved, finished, section } = progressIn(present(link.dataset.lesson));
    const state = solved
      ? "Solved"
      : finished
        ? "Finished"
        : section > 0
          ? `At step ${section + 1}`
          : "";
    link.querySelector("small")?.remove();
    if (state) link.append(make("small", { className: finished || solved ? "good" : "" }, state));
  }
}

async function start(): Promise<void> {
  const sections = all(document, "section");
  if (sections.length === 0) return addEventListener("pageshow", markProgress);
  const album = await Album.unpack(one(document, "#album").textContent ?? "");
  const { lesson, served } = document.body.dataset;
  const steps = sections.map((section) => new Step(section, album, lesson));
  paginate(steps, lesson, (index) => {
    if (served !== undefined) furnish(present(sections[index]), present(lesson), index);
  });
}

void start();
