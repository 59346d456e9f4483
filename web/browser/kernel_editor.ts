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

/** `buttons` come first in the row below it. Ctrl+Enter calls `submit`. */
export async function addEditor(
  parent: HTMLElement,
  kernel: Kernel,
  submit: () => void,
  buttons: HTMLElement[],
  startedAgain: () => void = () => {},
): Promise<void> {
  const address = "./editor.js";
  const module: { openEditor: typeof openEditor } = await import(address);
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
