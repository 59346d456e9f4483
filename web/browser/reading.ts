// A page of steps: a lesson's, or those of a program's report.
import type { Backend } from "./backend";
import { all, make, one, present } from "./dom";
import { prepareHandout } from "./handout";
import { Pager } from "./pager";
import { Projector, unpack } from "./projector";
import { Step } from "./step";
import { progressIn, record } from "./storage";
import { furnish } from "./workshop";

/** Says why, if the browser or the host can't draw the pictures. */
async function openProjector(): Promise<Projector | undefined> {
  const showings = document.querySelector("#showings")?.textContent;
  try {
    return showings ? await Projector.open(unpack(showings)) : undefined;
  } catch (error) {
    const why = `The pictures can't be drawn here: they need WebAssembly, which this browser or this host may forbid. (${error})`;
    one(document, "main").before(make("p", { className: "failure card", role: "alert" }, why));
    return undefined;
  }
}

/** The text is there to read at once. The pictures wait until the whole file `hasArrived`. */
export async function startReading(hasArrived: Promise<unknown>, backend?: Backend): Promise<void> {
  const sections = all(document, "section");
  const { lesson } = document.body.dataset;
  let projector: Projector | undefined;
  prepareHandout(sections, () => projector);
  const steps = sections.map((section) => new Step(section, () => projector, lesson));
  const pager = new Pager(steps, {
    home: document.querySelector<HTMLElement>("header a"),
    opened(index) {
      const section = present(sections[index]);
      if (backend) furnish({ backend, lesson: present(lesson), section }, index);
      record(lesson, (progress) => {
        progress.section = index;
        progress.finished ||= "finishes" in section.dataset;
      });
    },
    turned(index) {
      if (location.protocol !== "about:") history.replaceState(null, "", `#${index + 1}`);
      scrollTo(0, 0);
    },
  });
  const named = (): number => Number.parseInt(location.hash.slice(1), 10) - 1;
  one(document, "header").append(pager.marks);
  addEventListener("hashchange", () => pager.open(named() || 0));
  addEventListener("keydown", (event) => pager.press(event));
  if (named() >= 0) pager.open(named());
  else pager.open(lesson === undefined ? 0 : progressIn(lesson).section);
  await hasArrived;
  projector = await openProjector();
  pager.step.draw();
}
