import type { Menu } from "./frame";

type Child = Node | string;

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function button(label: string, onclick: () => void, className = ""): HTMLButtonElement {
  return make("button", { type: "button", className, onclick }, label);
}

/** A message as text, in which what stands between backticks is code. */
export function sentence(text: string): Child[] {
  return text.split("`").map((piece, at) => (at % 2 === 1 ? make("code", {}, piece) : piece));
}

export function remark(text: string): HTMLElement {
  return make("p", { className: "remark" }, ...sentence(text));
}

/** A menu of values with their names, and the label that holds it. */
export function choice(
  label: string,
  choices: [number | string, string][],
  chosen: number | string,
): [HTMLElement, HTMLSelectElement] {
  const options = choices.map(([value, text]) => new Option(text, String(value)));
  const select = make("select", {}, ...options);
  select.value = String(chosen);
  return [make("label", {}, label, select), select];
}

export function menu(
  { name, choices, chosen }: Menu,
  choose: (choice: number) => void,
): HTMLSelectElement {
  const select = make("select", { ariaLabel: name }, ...choices.map((text) => new Option(text)));
  select.selectedIndex = chosen;
  select.onchange = () => choose(select.selectedIndex);
  return select;
}

export function shape(tag: string, attributes: Record<string, string | number>): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

export function all(parent: ParentNode, selector: string): HTMLElement[] {
  return [...parent.querySelectorAll<HTMLElement>(selector)];
}

/** For what the page's own markup is sure to have. */
export function present<T>(value: T | null | undefined): T {
  if (value === null || value === undefined) throw new Error("the page is damaged");
  return value;
}

export function one(parent: ParentNode, selector: string): HTMLElement {
  return present(parent.querySelector<HTMLElement>(selector));
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
