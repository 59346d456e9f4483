// A page for a kernel of the reader's own.
import type { Backend } from "./backend";
import { all, button, choice, download, make, one, present, remark } from "./dom";
import { Kernel } from "./kernel";
import { addEditor } from "./kernel_editor";
import { LaunchForm } from "./launch_form";
import { fragmentOf, isLink, type Shared, sharedIn } from "./link";
import { Pager } from "./pager";
import type { Projector } from "./projector";
import { Runner } from "./runner";
import { Step } from "./step";

/** In the browser's keys, where a lesson has its id. No id starts like this. */
const owner = ".playground";

function showSections(results: HTMLElement, markup: string, projector?: Projector): Pager {
  results.innerHTML = markup;
  const steps = all(results, "section").map((each) => new Step(each, () => projector, undefined));
  const pager = new Pager(steps, { turned: () => results.scrollIntoView() });
  results.classList.toggle("single", steps.length === 1);
  results.prepend(pager.marks);
  pager.open(0);
  return pager;
}

/** The link is also there to select, since a browser may keep its clipboard shut. */
async function offerLink(place: HTMLElement, shared: Shared): Promise<void> {
  const fragment = await fragmentOf(shared);
  if (fragment === undefined) {
    place.replaceChildren("This code is too long for a link. Download it instead.");
    return;
  }
  const value = new URL(fragment, location.href).href;
  const field = make("input", { value, readOnly: true, ariaLabel: "The link" });
  field.onfocus = () => field.select();
  try {
    await navigator.clipboard.writeText(value);
    place.replaceChildren("The link is copied.", field);
  } catch {
    place.replaceChildren("Copy this link:", field);
    field.focus();
  }
}

function linkNote(isWhole: boolean): HTMLElement {
  const note = make("p", { className: `card note${isWhole ? "" : " bad"}`, role: "note" });
  if (isWhole)
    note.append(
      "This code is from a link, and runs only if you press Run. It is kept apart from ",
      make("a", { href: location.pathname }, "your own code"),
      ".",
    );
  else note.append("This link is damaged or cut short, so this is your own code.");
  return note;
}

export async function startPlayground(
  hasArrived: Promise<unknown>,
  backend: Backend,
): Promise<void> {
  const place = one(document, ".playground");
  const schedules: string[] = JSON.parse(present(place.dataset.schedules));
  const shared = isLink(location.hash) ? await sharedIn(location.hash) : undefined;
  if (isLink(location.hash)) place.before(linkNote(shared !== undefined));
  addEventListener("hashchange", () => location.reload());
  // A link ends in a checksum of its code.
  const name = shared ? `link-${location.hash.slice(-16)}` : "own";
  const shipped = (shared?.code ?? present(place.dataset.code)).replace(/\r\n?/g, "\n");
  const kernel = Kernel.of(owner, { stages: [name], shipped });
  const save = (): HTMLElement => button("Download", () => download("kernel.cu", kernel.text));
  const panel = make("div", { className: "workshop card" });
  const listing = make("div", { className: "listing" }, make("pre", {}, kernel.text), save());
  place.append(panel);
  const whyNot = backend.whyNoRuns ?? backend.whyNoCompiler;
  if (whyNot) return panel.append(remark(whyNot), listing);

  const results = make("div", { className: "results" });
  const runner = new Runner(backend, () => results, "The result is not of this code: press Run.");
  const chosen = schedules.find((each) => each === shared?.schedule) ?? present(schedules[0]);
  const [scheduleLabel, schedule] = choice(
    "Schedule",
    schedules.map((each) => [each, each]),
    chosen,
  );
  let pager: Pager | undefined;
  const request = async (): Promise<object> => {
    await Promise.all([hasArrived, form.settle()]);
    const launches = form.text.split("\n").flatMap((line) => line.trim() || []);
    return { code: kernel.text, launches, schedule: schedule.value };
  };
  const run = (): void =>
    void runner.run("play", request, ({ sections }, projector) => {
      pager = showSections(results, sections, projector);
      // A compile error is read beside the code, but a picture needs the whole screen.
      const block = projector ? "start" : "nearest";
      // By then the Stop button has gone from above.
      requestAnimationFrame(() => results.scrollIntoView({ block }));
      return undefined;
    });
  const key = `launches/${owner}/${name}`;
  const form = new LaunchForm(backend, kernel, key, shared?.launches ?? "", run);
  schedule.onchange = () => pager && run();
  addEventListener("keydown", (event) => pager?.press(event));
  const link = make("p", { className: "link", role: "status" });
  const share = button("Copy a link", async () => {
    await form.settle();
    await offerLink(link, { code: kernel.text, launches: form.text, schedule: schedule.value });
  });
  for (const input of [kernel, form]) {
    input.listen(() => link.replaceChildren());
    runner.watch(input, input.text);
  }

  const row = make("div", { className: "row" }, scheduleLabel);
  place.append(make("div", { className: "card" }, form.element, row));
  place.after(results);
  const buttons = [runner.starter("Run", run), save(), share];
  const startedAgain = (): void => form.startAgain();
  if (await addEditor(panel, { backend, kernel, buttons, submit: run, startedAgain }))
    panel.append(link, runner.element);
  else panel.append(listing);
}
