// What `smemlab serve` adds to a step: parameters, an editor, and the check of an answer.
import type { Editor, openEditor } from "../editor/editor";
import { Album } from "./album";
import { button, download, make, one } from "./dom";
import { project } from "./film";
import { keep, recall, record } from "./storage";

interface Settings {
  parameters: { name: string; label: string; value: number; choices: [number, string][] }[];
  kernels: { stage: string; title: string; text: string }[];
  schedule: string;
  schedules: string[];
}

interface Reply {
  markup: string;
  album: string;
  passed?: boolean;
  reason?: string;
}

class Workshop {
  readonly status = make("p", { className: "status", role: "status" });
  private asked = 0;

  constructor(
    private readonly section: HTMLElement,
    private readonly lesson: string,
  ) {}

  /** Shows the reply's pictures. Null if there is none, or if a later request has replaced it. */
  async ask(path: string, request: object): Promise<Reply | null> {
    const turn = ++this.asked;
    this.say("Running…");
    try {
      const body = JSON.stringify({ lesson: this.lesson, ...request });
      const response = await fetch(path, {
        method: "POST",
        body,
        headers: { "Content-Type": "application/json" },
      });
      const text = await response.text();
      if (turn !== this.asked) return null;
      if (!response.ok) return this.fail(text || response.statusText);
      const reply: Reply = JSON.parse(text);
      const album = await Album.unpack(reply.album);
      one(this.section, ".stages").outerHTML = reply.markup;
      project(one(this.section, ".stages"), album);
      this.say("");
      return reply;
    } catch {
      return this.fail("The server does not answer. Your code is kept in this browser.");
    }
  }

  say(text: string, tone = ""): void {
    this.status.textContent = text;
    this.status.className = `status ${tone}`;
  }

  private fail(text: string): null {
    this.say(text, "bad");
    this.section.querySelector(".stages")?.classList.add("old");
    return null;
  }

  /** An editor whose text the browser keeps. */
  async edit(
    parent: HTMLElement,
    stage: string,
    shipped: string,
    submit: () => void,
  ): Promise<Editor> {
    const address = "./editor.js";
    const module: { openEditor: typeof openEditor } = await import(address);
    const key = `code/${this.lesson}/${stage}`;
    return module.openEditor({
      parent,
      text: recall(key) ?? shipped,
      label: "The kernel's code",
      submit,
      changed: (text) => {
        if (!keep(key, text))
          this.say("This browser keeps nothing: download your code before you leave.", "bad");
      },
    });
  }
}

function menu(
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
  const workshop = new Workshop(section, lesson);
  const menus = settings.parameters.map(({ label, choices, value }) => menu(label, choices, value));
  const schedule = menu(
    "Schedule",
    settings.schedules.map((name) => [name, name]),
    settings.schedule,
  );
  const editors = new Map<string, () => string | undefined>();
  const run = (): void => {
    void workshop.ask("run", {
      section: index,
      set: settings.parameters.map(({ name }, at) => `${name}=${menus[at]?.[1].value}`),
      schedule: schedule[1].value,
      edits: Object.fromEntries([...editors].map(([stage, edit]) => [stage, edit()])),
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
  for (const { stage, title, text } of settings.kernels) {
    const box = make("div");
    const folder = make("details", {}, make("summary", {}, `Edit: ${title}`), box);
    folder.ontoggle = async () => {
      folder.ontoggle = null;
      const editor = await workshop.edit(box, stage, text, run);
      editors.set(stage, () => (editor.text() === text ? undefined : editor.text()));
      box.append(
        make(
          "div",
          { className: "row" },
          button("Run", run, "primary"),
          button("Start again", () => editor.replace(text)),
        ),
      );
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
  const workshop = new Workshop(section, lesson);
  const panel = make("div", { className: "workshop card" });
  one(section, ".show").prepend(panel);
  const check = async (): Promise<void> => {
    const reply = await workshop.ask("check", { answer: editor.text() });
    if (reply === null) return;
    workshop.say(reply.passed ? "Passed. " : "Not yet. ", reply.passed ? "good" : "bad");
    workshop.status.insertAdjacentHTML("beforeend", reply.reason ?? "");
    record(lesson, (progress) => {
      progress.solved ||= reply.passed === true;
    });
  };
  const editor = await workshop.edit(panel, "exercise", shipped, check);
  panel.append(
    make(
      "div",
      { className: "row" },
      button("Check", check, "primary"),
      button("Download my answer", () => download(`${lesson}.cu`, editor.text())),
      button("Start again", () => editor.replace(shipped)),
    ),
    workshop.status,
  );
}

export function furnish(section: HTMLElement, lesson: string, index: number): void {
  if (section.querySelector(".workshop")) return;
  const { settings, exercise } = section.dataset;
  if (settings !== undefined) furnishStep(section, lesson, index, JSON.parse(settings));
  if (exercise !== undefined) void furnishExercise(section, lesson, exercise);
}
