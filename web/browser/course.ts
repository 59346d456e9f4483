// The list of lessons.
import { all, make, one, present } from "./dom";
import { onOutsideChange, progressIn } from "./storage";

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
  for (const link of all(document, ".course a[data-lesson]")) {
    const { solved, finished, section } = progressIn(present(link.dataset.lesson));
    const words: Standings = JSON.parse(present(link.dataset.standings));
    const standing = solved ? words.solved : finished ? words.finished : words.at[section];
    link.querySelector("small")?.remove();
    if (standing?.text)
      link.append(make("small", { className: standing.done ? "good" : "" }, standing.text));
  }
}

/** `isKept` comes with a static site, and tells whether that now works offline. */
export function startCourse(isKept?: Promise<boolean>): void {
  onOutsideChange(markProgress);
  if (isKept === undefined) return;
  const footer = make("footer", {}, make("a", { href: "licences.txt" }, "Licences"));
  one(document, "main").after(footer);
  const words =
    "This browser has kept the lessons for working offline. It keeps the compiler too, after your first edit.";
  void isKept.then((kept) => kept && footer.append(make("span", { className: "remark" }, words)));
}
