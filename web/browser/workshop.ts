// What a back end adds to a step: parameters, editors, and the check of an answer.
import type { Backend, SlideReply } from "./backend";
import { button, choice, download, make, one, remark } from "./dom";
import { Kernel, type KernelFile } from "./kernel";
import { addEditor } from "./kernel_editor";
import type { Projector } from "./projector";
import { Runner } from "./runner";
import { project } from "./stages";
import { record } from "./storage";

interface Settings {
  parameters: { name: string; label: string; value: number; choices: [number, string][] }[];
  kernels: (KernelFile & { stage: string; title: string })[];
  schedule: string;
  schedules: string[];
}

interface Place {
  backend: Backend;
  lesson: string;
  section: HTMLElement;
}

function show(section: HTMLElement, reply: SlideReply, projector?: Projector): string | undefined {
  const excerpt = section.querySelector(".excerpt");
  if (excerpt && reply.code) excerpt.outerHTML = reply.code;
  one(section, ".stages").outerHTML = reply.stages;
  if (projector) project(one(section, ".stages"), projector);
  return reply.verdict;
}

function runnerIn({ backend, section }: Place, whenChanged: string): Runner {
  return new Runner(backend, () => one(section, ".stages"), whenChanged);
}

function furnishStep(place: Place, panel: HTMLElement, index: number, settings: Settings): void {
  const { backend, lesson, section } = place;
  const runner = runnerIn(place, "The picture is not of this code: press Run.");
  const menus = settings.parameters.map(({ label, choices, value }) =>
    choice(label, choices, value),
  );
  const schedule = choice(
    "Schedule",
    settings.schedules.map((name) => [name, name]),
    settings.schedule,
  );
  const opened = new Map<string, Kernel>();
  const request = (): object => {
    const edited = [...opened].filter(([, kernel]) => kernel.text !== kernel.shipped);
    return {
      section: index,
      set: settings.parameters.map(({ name }, at) => `${name}=${menus[at]?.[1].value}`),
      schedule: schedule[1].value,
      edits: Object.fromEntries(edited.map(([stage, kernel]) => [stage, kernel.text])),
    };
  };
  const run = (): void => void runner.run("run", request, (...reply) => show(section, ...reply));

  const labels = [...menus, schedule].map(([label]) => label);
  panel.append(make("div", { className: "row", onchange: run }, ...labels));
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
      if (backend.whyNoCompiler) {
        const save = button("Download the kernel", () => download(`${lesson}.cu`, kernel.text));
        box.append(remark(backend.whyNoCompiler), make("div", { className: "row" }, save));
        return;
      }
      opened.set(file.stage, kernel);
      name();
      runner.watch(kernel, kernel.shipped);
      const buttons = [button("Run", run, "primary")];
      void addEditor(box, { backend, kernel, buttons, submit: run, startedAgain: run });
    };
    panel.append(folder);
  }
  panel.append(runner.element);
}

async function furnishExercise(place: Place, panel: HTMLElement, shipped: string): Promise<void> {
  const { backend, lesson, section } = place;
  const runner = runnerIn(place, "The code has changed since it was checked.");
  const kernel = Kernel.of(lesson, { stages: ["exercise"], shipped });
  // On a laptop the editor and the verdict fill the screen.
  const seeRun = button("See the run", () => runner.element.scrollIntoView());
  seeRun.hidden = true;
  const check = async (): Promise<void> => {
    if (runner.isRunning) return;
    const answer = kernel.text;
    const judged = (reply: SlideReply, projector?: Projector): string | undefined => {
      if (reply.passed) {
        kernel.setAside(answer, "passed");
        record(lesson, (progress) => {
          progress.solved = true;
        });
      }
      if (kernel.text === answer) editor?.light(reply.lines ?? []);
      seeRun.hidden = projector === undefined;
      return show(section, reply, projector);
    };
    await runner.run("check", () => ({ answer }), judged);
    if (runner.element.getBoundingClientRect().bottom > innerHeight - 60)
      runner.element.scrollIntoView({ block: "nearest" });
  };
  const isJudged = !("unjudged" in section.dataset);
  const submit = isJudged && !backend.whyNoCompiler ? check : undefined;
  const buttons = [
    ...(submit ? [runner.starter("Check", submit), seeRun] : []),
    button("Download my answer", () => download(`${lesson}.cu`, kernel.text)),
  ];
  const editor = await addEditor(panel, { backend, kernel, buttons, submit });
  if (editor === undefined) return;
  one(section, ".stages").replaceChildren();
  one(section, ".kernel-offer").remove();
  runner.watch(kernel, kernel.text);
  panel.append(isJudged && backend.whyNoCompiler ? remark(backend.whyNoCompiler) : runner.element);
}

export function furnish(place: Place, index: number): void {
  const { backend, section } = place;
  const { settings, exercise } = section.dataset;
  if ((settings ?? exercise) === undefined || section.querySelector(".workshop")) return;
  const panel = make("div", { className: "workshop card" });
  one(section, ".show").prepend(panel);
  const summary = make("summary", {}, "Why can't I change this run?");
  const why = backend.whyNoRuns && remark(backend.whyNoRuns);
  if (why) panel.append(settings === undefined ? why : make("details", {}, summary, why));
  else if (settings !== undefined) furnishStep(place, panel, index, JSON.parse(settings));
  else if (exercise !== undefined) void furnishExercise(place, panel, exercise);
}
