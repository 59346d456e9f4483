import { Album } from "./album";
import { all, make, one, present } from "./dom";
import { prepareHandout } from "./handout";
import { paginate } from "./pager";
import { Step } from "./step";
import { onOutsideChange, progressIn } from "./storage";
import { furnish } from "./workshop";

interface Standing {
  done: boolean;
  text: string;
}

/** What a lesson's link says, for each way in which it can stand. */
interface Standings {
  at: Standing[];
  finished: Standing;
  solved: Standing;
}

function markProgress(): void {
  for (const link of all(document, ".course a")) {
    const { solved, finished, section } = progressIn(present(link.dataset.lesson));
    const words: Standings = JSON.parse(present(link.dataset.standings));
    const standing = solved ? words.solved : finished ? words.finished : words.at[section];
    link.querySelector("small")?.remove();
    if (standing?.text)
      link.append(make("small", { className: standing.done ? "good" : "" }, standing.text));
  }
}

async function start(): Promise<void> {
  const sections = all(document, "section");
  if (sections.length === 0) return onOutsideChange(markProgress);
  const album = await Album.unpack(one(document, "#album").textContent ?? "");
  const { lesson, served } = document.body.dataset;
  prepareHandout(sections, album);
  const steps = sections.map((section) => new Step(section, album, lesson));
  paginate(steps, lesson, (index) => {
    if (served !== undefined) furnish(present(sections[index]), present(lesson), index);
  });
}

void start();
