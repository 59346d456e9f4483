// An editor for a kernel, with the ways to start again and to go back to an earlier version.
import type { Editor, openEditor } from "../editor/editor";
import { type Backend, Lasting } from "./backend";
import { button, make, sentence } from "./dom";
import type { Kernel } from "./kernel";

function versionMenu(kernel: Kernel): HTMLElement {
  const menu = make("select", { ariaLabel: "Earlier versions" });
  let versions = kernel.versions();
  const fill = (): void => {
    versions = kernel.versions().filter(({ text }) => text !== kernel.text);
    const names = versions.map(({ time, why }) => `${new Date(time).toLocaleString()}, ${why}`);
    menu.replaceChildren(new Option("Earlier versions"), ...names.map((name) => new Option(name)));
    menu.hidden = versions.length === 0;
  };
  menu.onchange = () => {
    const chosen = versions[menu.selectedIndex - 1];
    if (chosen) kernel.replace(chosen.text, "before going back");
  };
  kernel.listen(fill);
  fill();
  return menu;
}

/** Tries until the editor arrives, and says in `parent` why it hasn't. Nothing if it never will. */
async function loadEditor(
  parent: HTMLElement,
  backend: Backend,
): Promise<typeof openEditor | undefined> {
  const note = make("p", { className: "status bad", role: "alert" });
  for (;;) {
    try {
      const module = await backend.loadEditor();
      note.remove();
      return module.openEditor;
    } catch (error) {
      const more = error instanceof Lasting ? "" : " The editor opens with your code once it can.";
      const words = (error as Error).message + more;
      if (note.textContent !== words) note.replaceChildren(...sentence(words));
      if (!note.isConnected) parent.append(note);
      if (error instanceof Lasting) return undefined;
      await new Promise((resolve) => setTimeout(resolve, 2000));
    }
  }
}

interface Setup {
  backend: Backend;
  kernel: Kernel;
  /** First in the row below the editor. */
  buttons: HTMLElement[];
  /** Ctrl+Enter. Absent where the code can't be run. */
  submit?: () => void;
  startedAgain?: () => void;
}

/** Nothing if the editor can't be had. */
export async function addEditor(parent: HTMLElement, setup: Setup): Promise<Editor | undefined> {
  const { backend, kernel, buttons, submit } = setup;
  const open = await loadEditor(parent, backend);
  if (open === undefined) return undefined;
  const editor = open({
    parent,
    text: kernel.text,
    label: "The kernel's code",
    submit: () => submit?.(),
    changed: (text) => {
      if (submit && text !== kernel.text) backend.prepare?.();
      kernel.edit(text);
    },
  });
  const warning = make("p", { className: "status bad", role: "alert" });
  kernel.listen(() => {
    editor.replace(kernel.text);
    warning.textContent = kernel.kept
      ? ""
      : "This browser did not keep your last change: copy or download your code before you leave.";
  });
  const again = button("Start again", () => {
    kernel.replace(kernel.shipped, "before starting again");
    setup.startedAgain?.();
  });
  const keys = make("span", { className: "keys" }, "Esc, Tab leaves the editor");
  const row = make("div", { className: "row" }, ...buttons, again, versionMenu(kernel), keys);
  parent.append(row, warning);
  return editor;
}
