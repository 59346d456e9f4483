// One picture, whose cells answer the mouse and the keyboard.
import type { Cell, Picture } from "./album";
import { button, make, present, shape } from "./dom";
import { overlay, trailOf } from "./sources";

const directions: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function neighbour(cells: Cell[], from: Cell, [right, down]: [number, number]): Cell {
  const cost = (cell: Cell): number => {
    const [x, y] = [cell.x - from.x, cell.y - from.y];
    const ahead = x * right + y * down;
    return ahead > 0 ? ahead + 3 * Math.abs(x * down + y * right) : Infinity;
  };
  return cells.reduce((best, cell) => (cost(cell) < cost(best) ? cell : best), from);
}

class Figure {
  private readonly marks = shape("g", {});
  private readonly caption = make("figcaption", { ariaLive: "polite" });
  private readonly targets = new Map<Cell, SVGElement>();

  constructor(
    figure: HTMLElement,
    private readonly picture: Picture,
  ) {
    const frame = make("div", { className: "frame", innerHTML: picture.svg });
    const svg = present(frame.querySelector("svg"));
    // Text stays legible: on a narrow screen a wide picture scrolls.
    svg.style.minWidth = `${svg.width.baseVal.value * 0.85}px`;
    svg.style.setProperty("--height", `${svg.height.baseVal.value}px`);
    figure.dataset.position = String(picture.position);
    const origin = figure.closest("article")?.querySelector(".origin");
    if (origin) origin.textContent = picture.origin;
    svg.append(this.marks);
    if (picture.cells.length > 0) {
      svg.setAttribute("role", "group");
      for (const text of svg.querySelectorAll("text")) text.ariaHidden = "true";
    }
    for (const { name, x, y, width, height } of picture.places) {
      const place = svg.appendChild(shape("rect", { x, y, width, height, class: "place" }));
      place.appendChild(shape("title", {})).textContent = name;
    }
    for (const cell of picture.cells) svg.append(this.target(cell));
    this.caption.textContent = picture.sentence;
    figure.replaceChildren(frame, this.caption);
  }

  /** The Tab key stops at one cell only; the arrow keys reach the rest. */
  private target(cell: Cell): SVGElement {
    const { x, y, width, height } = cell;
    const tabindex = this.targets.size === 0 ? 0 : -1;
    const target = shape("rect", {
      x,
      y,
      width,
      height,
      tabindex,
      class: "cell",
      role: "button",
      "aria-label": cell.name,
    });
    target.appendChild(shape("title", {})).textContent = cell.name;
    target.onclick = () => this.follow(cell.node, cell.sentence);
    target.onkeydown = (event) => {
      const direction = directions[event.key];
      if (direction) {
        const next = present(this.targets.get(neighbour(this.picture.cells, cell, direction)));
        target.tabIndex = -1;
        next.tabIndex = 0;
        next.focus();
      } else if (event.key === "Enter" || event.key === " ") this.follow(cell.node, cell.sentence);
      else if (event.key === "Escape") this.clear();
      else return;
      event.preventDefault();
      event.stopPropagation();
    };
    this.targets.set(cell, target);
    return target;
  }

  private follow(node: number, sentence: string): void {
    const mostListed = 6;
    const { graph, cells } = this.picture;
    const trail = trailOf(this.picture, node);
    this.marks.replaceChildren(...overlay(this.picture, node, trail));
    const list = make("p", { className: "links" });
    if (graph[node]?.sources === null) list.append("This page had no room for its sources. ");
    else if (trail.direct.length > 0)
      list.append(trail.back ? "Its sources: " : "Here it goes into: ");
    const link = (next: number): HTMLElement => {
      const { label, note, isRead, sources } = present(graph[next]);
      const target = (isRead ? sources?.[0] : undefined) ?? next;
      const own = present(graph[target]);
      const text = note ? `${label} (${note})` : label;
      return button(text, () => {
        const drawn = cells.find((cell) => cell.node === target);
        this.follow(
          target,
          drawn?.sentence ?? (own.note ? `${own.label} (${own.note})` : own.label),
        );
        this.caption.querySelector("button")?.focus({ preventScroll: true });
      });
    };
    list.append(...trail.direct.slice(0, mostListed).map(link));
    const rest = trail.direct.slice(mostListed);
    const more = button(
      `and ${rest.length} more`,
      () => more.replaceWith(...rest.map(link)),
      "more",
    );
    if (rest.length > 0) list.append(more);
    list.append(button("Clear", () => this.clear(), "clear"));
    this.caption.replaceChildren(sentence, list);
  }

  private clear(): void {
    this.marks.replaceChildren();
    this.caption.textContent = this.picture.sentence;
  }
}

export function draw(figure: HTMLElement, picture: Picture): void {
  new Figure(figure, picture);
}
