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
    svg.style.minWidth = `${svg.width.baseVal.value * 0.7}px`;
    svg.style.maxWidth = `${svg.width.baseVal.value * 1.3}px`;
    svg.append(this.marks);
    if (picture.cells.length > 0) {
      svg.setAttribute("role", "group");
      for (const text of svg.querySelectorAll("text")) text.ariaHidden = "true";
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
    const mostListed = 16;
    const { graph, cells } = this.picture;
    const trail = trailOf(graph, node);
    this.marks.replaceChildren(...overlay(cells, node, trail));
    const list = make("p", { className: "links" });
    if (graph[node]?.sources === null) list.append("This page had no room for its sources. ");
    else if (trail.direct.length > 0) list.append(trail.back ? "Made from: " : "It goes into: ");
    for (const next of trail.direct.slice(0, mostListed)) {
      const { label } = present(graph[next]);
      list.append(
        button(label, () => {
          this.follow(next, cells.find((cell) => cell.node === next)?.sentence ?? label);
          this.caption.querySelector("button")?.focus({ preventScroll: true });
        }),
      );
    }
    if (trail.direct.length > mostListed)
      list.append(`and ${trail.direct.length - mostListed} more `);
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
