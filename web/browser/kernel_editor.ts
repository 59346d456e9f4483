// An editor for a kernel, with the ways to start again and to go back to an earlier version.
import type { openEditor } from "../editor/editor";
import { button, make } from "./dom";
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

let failedLoads = 0;

/** Tries until the server answers. A browser remembers a failed address, so each try has its own. */
async function loadEditor(parent: HTMLElement): Promise<{ openEditor: typeof openEditor }> {
  const note = make("p", { className: "status bad", role: "alert" });
  note.textContent = "The server does not answer. The editor opens with your code once it does.";
  for (;;) {
    try {
      const address = `./editor.js?${failedLoads}`; // apart, so that the bundler leaves it alone
      const module = await import(address);
      note.remove();
      return module;
    } catch {
      ++failedLoads;
      if (!note.isConnected) parent.append(note);
      await new Promise((resolve) => setTimeout(resolve, 2000));
    }
  }
}

/** `buttons` come first in the row below it. Ctrl+Enter calls `submit`. */
export async function addEditor(
  parent: HTMLElement,
  kernel: Kernel,
  submit: () => void,
  buttons: HTMLElement[],
  startedAgain: () => void = () => {},
): Promise<void> {
  const module = await loadEditor(parent);
  const editor = module.openEditor({
    parent,
    text: kernel.text,
    label: "The kernel's code",
    submit,
    changed: (text) => kernel.edit(text),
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
    startedAgain();
  });
  parent.append(make("div", { className: "row" }, ...buttons, again, versionMenu(kernel)), warning);
}
