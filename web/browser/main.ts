import { all, make, one, present } from "./dom";
import { prepareHandout } from "./handout";
import { paginate } from "./pager";
import { Projector } from "./projector";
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

/** Says why, if the browser or the host can't draw the pictures. */
async function openProjector(): Promise<Projector | undefined> {
  const showings = document.querySelector("#showings")?.textContent;
  try {
    return showings ? await Projector.open(showings) : undefined;
  } catch (error) {
    const why = `The pictures can't be drawn here: they need WebAssembly, which this browser or this host may forbid. (${error})`;
    one(document, "main").before(make("p", { className: "failure card", role: "alert" }, why));
    return undefined;
  }
}

function start(): void {
  const sections = all(document, "section");
  if (sections.length === 0) {
    onOutsideChange(markProgress);
    return;
  }
  const { lesson, served } = document.body.dataset;
  let projector: Projector | undefined;
  prepareHandout(sections, () => projector);
  const steps = sections.map((section) => new Step(section, () => projector, lesson));
  let current: Step | undefined;
  paginate(steps, lesson, (index) => {
    current = steps[index];
    if (served !== undefined) furnish(present(sections[index]), present(lesson), index);
  });
  // The text is there to read while the rest of the file arrives.
  addEventListener("DOMContentLoaded", async () => {
    projector = await openProjector();
    current?.draw();
    document.body.dataset.ready = "";
  });
}

start();
