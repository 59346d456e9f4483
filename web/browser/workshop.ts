// What `smemlab serve` adds to a step: parameters, editors, and the check of an answer.

import { button, download, make, one } from "./dom";

import { Kernel, type KernelFile } from "./kernel";
import { addEditor } from "./kernel_editor";
import { Projector } from "./projector";
import { project } from "./stages";
import { record } from "./storage";

interface Settings {
  parameters: { name: string; label: string; value: number; choices: [number, string][] }[];
  kernels: (KernelFile & { stage: string; title: string })[];
  schedule: string;
  schedules: string[];
}

interface Reply {
  stages: string;
  code: string;
  /** Empty if it has no picture. */
  showings: string;
  passed?: boolean;
  /** Markup. */
  verdict?: string;
}

/** Asks the server, and keeps what is on show from outliving the code that it came from. */
class Workshop {
  readonly status = make("p", { className: "status", role: "status" });
  private latest = new AbortController();
  private failure: string | undefined;
  private running = false;
  private verdict = "";
  private projector: Projector | undefined;
  /** The kernels that have an editor here, and the texts that the pictures are of. */
  private readonly shown = new Map<Kernel, string>();

  constructor(
    private readonly section: HTMLElement,
    private readonly lesson: string,
    private readonly whenChanged: string,
  ) {}

  watch(kernel: Kernel, shownText: string): void {
    this.shown.set(kernel, shownText);
    kernel.listen(() => this.update());
    this.update();
  }

  /** Shows the reply's pictures. Null if there is none, or if a later request has replaced it. */
  async ask(path: string, request: object): Promise<Reply | null> {
    this.latest.abort();
    const turn = new AbortController();
    this.latest = turn;
    const texts = [...this.shown.keys()].map((kernel) => [kernel, kernel.text] as const);
    this.running = true;
    this.update();
    const answer = await this.post(path, request, turn.signal);
    if (turn !== this.latest) {
      if (typeof answer !== "string") answer[1]?.close();
      return null;
    }
    this.running = false;
    this.failure = typeof answer === "string" ? answer : undefined;
    if (typeof answer !== "string") {
      for (const [kernel, text] of texts) this.shown.set(kernel, text);
      this.show(...answer);
    }
    this.update();
    return typeof answer === "string" ? null : answer[0];
  }

  /** The reply, or else why there is none. */
  private async post(
    path: string,
    request: object,
    signal: AbortSignal,
  ): Promise<[Reply, Projector | undefined] | string> {
    try {
      const response = await fetch(path, {
        method: "POST",
        signal,
        body: JSON.stringify({ lesson: this.lesson, ...request }),
        headers: { "Content-Type": "application/json" },
      });
      const text = await response.text();
      if (!response.ok) return text || response.statusText;
      const reply: Reply = JSON.parse(text);
      // Where the browser can't draw, the page has said so, and the verdict still counts.
      const opening = reply.showings ? Projector.open(reply.showings) : undefined;
      return [reply, await opening?.catch(() => undefined)];
    } catch {
      return "The server does not answer. Your code is kept in this browser.";
    }
  }

  private show(reply: Reply, projector: Projector | undefined): void {
    const excerpt = this.section.querySelector(".excerpt");
    if (excerpt && reply.code) excerpt.outerHTML = reply.code;
    one(this.section, ".stages").outerHTML = reply.stages;
    this.projector?.close();
    this.projector = projector;
    if (projector) project(one(this.section, ".stages"), projector);
    this.verdict = reply.verdict ?? "";
  }

  private update(): void {
    const stages = one(this.section, ".stages");
    const hasResult = stages.childElementCount > 0 || this.verdict !== "";
    const changed = hasResult && [...this.shown].some(([kernel, text]) => kernel.text !== text);
    stages.classList.toggle("old", changed || this.running || this.failure !== undefined);
    this.status.classList.toggle("bad", !this.running && this.failure !== undefined);
    if (this.running) this.status.textContent = "Running…";
    else if (this.failure !== undefined) this.status.textContent = this.failure;
    else if (changed) this.status.textContent = this.whenChanged;
    else this.status.innerHTML = this.verdict;
  }
}

function setting(
  label: string,
  choices: [number | string, string][],
  chosen: number | string,
): [HTMLElement, HTMLSelectElement] {
  const select = make(
    "select",
    {},
    ...choices.map(([value, text]) => new Option(text, String(value))),
  );
  select.value = String(chosen);
  return [make("label", {}, label, select), select];
}

function furnishStep(
  section: HTMLElement,
  lesson: string,
  index: number,
  settings: Settings,
): void {
  const workshop = new Workshop(section, lesson, "The picture is not of this code: press Run.");
  const menus = settings.parameters.map(({ label, choices, value }) =>
    setting(label, choices, value),
  );
  const schedule = setting(
    "Schedule",
    settings.schedules.map((name) => [name, name]),
    settings.schedule,
  );
  const opened = new Map<string, Kernel>();
  const run = (): void => {
    const edited = [...opened].filter(([, kernel]) => kernel.text !== kernel.shipped);
    void workshop.ask("run", {
      section: index,
      set: settings.parameters.map(({ name }, at) => `${name}=${menus[at]?.[1].value}`),
      schedule: schedule[1].value,
      edits: Object.fromEntries(edited.map(([stage, kernel]) => [stage, kernel.text])),
    });
  };

  const panel = make("div", { className: "workshop card" });
  panel.append(
    make(
      "div",
      { className: "row", onchange: run },
      ...[...menus, schedule].map(([label]) => label),
    ),
  );
  for (const file of settings.kernels) {
    const box = make("div");
    const summary = make("summary");
    const folder = make("details", {}, summary, box);
    const kernel = Kernel.of(lesson, file);
    const name = (): void => {
      const waits = !opened.has(file.stage) && kernel.text !== kernel.shipped;
      summary.textContent = `Edit: ${file.title}${waits ? " (opens your saved version)" : ""}`;
    };
    kernel.listen(name);
    name();
    folder.ontoggle = () => {
      folder.ontoggle = null;
      opened.set(file.stage, kernel);
      name();
      workshop.watch(kernel, kernel.shipped);
      void addEditor(box, kernel, run, [button("Run", run, "primary")], run);
    };
    panel.append(folder);
  }
  panel.append(workshop.status);
  one(section, ".show").prepend(panel);
}

async function furnishExercise(
  section: HTMLElement,
  lesson: string,
  shipped: string,
): Promise<void> {
  const workshop = new Workshop(section, lesson, "The code has changed since it was checked.");
  const kernel = Kernel.of(lesson, { stages: ["exercise"], shipped });
  const panel = make("div", { className: "workshop card" });
  one(section, ".stages").replaceChildren();
  one(section, ".show").prepend(panel);
  workshop.watch(kernel, kernel.text);
  const check = async (): Promise<void> => {
    if (checkButton.ariaDisabled === "true") return;
    const answer = kernel.text;
    checkButton.ariaDisabled = "true"; // unlike `disabled`, this leaves it the focus
    const reply = await workshop.ask("check", { answer });
    checkButton.ariaDisabled = "false";
    if (!reply?.passed) return;
    kernel.setAside(answer, "passed");
    record(lesson, (progress) => {
      progress.solved = true;
    });
  };
  const checkButton = button("Check", check, "primary");
  await addEditor(panel, kernel, check, [
    checkButton,
    button("Download my answer", () => download(`${lesson}.cu`, kernel.text)),
  ]);
  panel.append(workshop.status);
}

export function furnish(section: HTMLElement, lesson: string, index: number): void {
  if (section.querySelector(".workshop")) return;
  const { settings, exercise } = section.dataset;
  if (settings !== undefined) furnishStep(section, lesson, index, JSON.parse(settings));
  if (exercise !== undefined) void furnishExercise(section, lesson, exercise);
}
