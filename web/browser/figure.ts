// One picture. It tells the projector what the mouse and the keyboard do, and shows what comes back.
import { button, make, menu, present, shape } from "./dom";
import type { Action, Box, Cell, Figure, Point, Reply, Source, Touch } from "./frame";

const directions: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function neighbour(cells: Cell[], from: Cell, [right, down]: Point): Cell {
  const cost = (cell: Cell): number => {
    const [x, y] = [cell.x - from.x, cell.y - from.y];
    const ahead = x * right + y * down;
    return ahead > 0 ? ahead + 3 * Math.abs(x * down + y * right) : Infinity;
  };
  return cells.reduce((best, cell) => (cost(cell) < cost(best) ? cell : best), from);
}

const centreOf = ({ x, y, width, height }: Box): Point => [x + width / 2, y + height / 2];

export class Picture {
  private readonly frame = make("div", { className: "frame" });
  private readonly caption = make("figcaption", { ariaLive: "polite" });
  readonly element = make("figure", {}, this.frame, this.caption);
  private figure: Figure | undefined;
  private readonly targets = new Map<Cell, SVGElement>();
  /** The Tab key stops at one cell only, the nearest to here; the arrow keys reach the rest. */
  private entry: Point = [0, 0];

  constructor(
    private readonly number: number,
    private readonly act: (action: Action) => Reply,
  ) {
    this.listenToPointer();
    this.element.onkeydown = (event) => {
      if (event.key === "Escape") this.ask();
    };
  }

  show(figure: Figure): void {
    const focused = this.element.contains(document.activeElement) ? document.activeElement : null;
    const wasInCaption = this.caption.contains(focused);
    const { scrollLeft } = this.frame;
    this.figure = figure;
    this.frame.innerHTML = figure.svg;
    const svg = present(this.frame.querySelector("svg"));
    let smallest = 12;
    for (const text of svg.querySelectorAll("text"))
      smallest = Math.min(smallest, Number(text.getAttribute("font-size")));
    svg.style.setProperty("--legible", String(12.02 / smallest));
    svg.style.setProperty("--width", `${svg.width.baseVal.value}px`);
    svg.style.setProperty("--height", `${svg.height.baseVal.value}px`);
    if (figure.cells.length + figure.menus.length > 0) svg.setAttribute("role", "group");
    const entry = this.addCells(svg, figure.cells);
    const menus = figure.menus.map((each) => {
      const { x, y, width, height } = each;
      const select = menu(each, (choice) =>
        this.touch({ kind: "choose", at: centreOf(each), choice }),
      );
      svg.appendChild(shape("foreignObject", { x, y, width, height })).append(select);
      return select;
    });
    this.frame.scrollLeft = scrollLeft;
    this.caption.replaceChildren(
      figure.sentence,
      ...(figure.sources ? [this.links(figure.sources)] : []),
    );
    this.caption.classList.toggle("hint", figure.sentence.startsWith("Click"));
    if (!focused) return;
    const link = wasInCaption ? this.caption.querySelector("button") : null;
    const same = menus.find((each) => each.ariaLabel === focused.ariaLabel);
    (link ?? same ?? entry)?.focus({ preventScroll: true });
  }

  private touch(touch: Touch): boolean {
    return this.act({ do: "touch", figure: this.number, ...touch }).frame !== undefined;
  }

  /** For the sources of an access, or for none. */
  private ask(access?: number): void {
    const side = this.figure?.side;
    if (side !== undefined) this.act({ do: "why", side, access });
  }

  private pointOf(event: MouseEvent): Point {
    const matrix = this.frame.querySelector("svg")?.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(matrix);
    return [x, y];
  }

  private listenToPointer(): void {
    const { frame } = this;
    const tipAt = (at: Point): string => this.act({ do: "tip", figure: this.number, at }).tip ?? "";
    let drag: { from: Point; last: Point; hasMoved: boolean } | undefined;
    frame.onpointerdown = (event) => {
      const from = this.pointOf(event);
      drag = { from, last: from, hasMoved: false };
    };
    frame.onpointermove = (event) => {
      const at = this.pointOf(event);
      if (drag === undefined || event.buttons !== 1) {
        frame.title = tipAt(at);
        return;
      }
      const { from, last } = drag;
      if (!drag.hasMoved && Math.hypot(at[0] - from[0], at[1] - from[1]) < 5) return;
      if (!this.touch({ kind: "drag", from, at, by: [at[0] - last[0], at[1] - last[1]] })) return;
      frame.setPointerCapture(event.pointerId);
      drag = { from, last: at, hasMoved: true };
    };
    frame.onclick = (event) => {
      const hasMoved = drag?.hasMoved;
      drag = undefined;
      if (hasMoved || (event.target instanceof HTMLElement && event.target !== frame)) return;
      const at = this.pointOf(event);
      if (event.detail === 2 && this.touch({ kind: "double", at })) return;
      // A finger can't hover, so what only has a tip tells it on a tap.
      if (!this.touch({ kind: "click", at }) && tipAt(at)) this.caption.textContent = tipAt(at);
    };
    // The wheel is the page's until the reader turns to the picture.
    let isChosen = false;
    frame.addEventListener("pointerdown", () => {
      isChosen = true;
    });
    frame.addEventListener("pointerleave", () => {
      isChosen = false;
    });
    frame.onwheel = (event) => {
      if (!isChosen && !event.ctrlKey && !frame.closest(".exploring")) return;
      const by: Point = [-Math.sign(event.deltaX), -Math.sign(event.deltaY)];
      const kind = event.ctrlKey ? "zoom" : "wheel";
      if (this.touch({ kind, at: this.pointOf(event), by })) event.preventDefault();
    };
  }

  /** Gives the one that the Tab key stops at. */
  private addCells(svg: SVGSVGElement, cells: Cell[]): SVGElement | undefined {
    const distance = ({ x, y }: Cell): number => Math.hypot(x - this.entry[0], y - this.entry[1]);
    let entry: Cell | undefined;
    this.targets.clear();
    for (const cell of cells) {
      const { x, y, width, height, name, hasSources } = cell;
      const target = svg.appendChild(shape("rect", { x, y, width, height, "aria-label": name }));
      target.setAttribute("class", hasSources ? "cell" : "place");
      if (!hasSources) continue;
      this.listenToCell(cell, target);
      if (entry === undefined || distance(cell) < distance(entry)) entry = cell;
    }
    if (entry === undefined) return undefined;
    for (const text of svg.querySelectorAll("text")) text.ariaHidden = "true";
    const target = present(this.targets.get(entry));
    target.tabIndex = 0;
    return target;
  }

  private listenToCell(cell: Cell, target: SVGElement): void {
    this.targets.set(cell, target);
    target.tabIndex = -1;
    target.setAttribute("role", "button");
    const choose = (event: Event): void => {
      event.stopPropagation();
      this.entry = [cell.x, cell.y];
      this.touch({ kind: "click", at: centreOf(cell) });
      // With the keyboard, the cell itself must stay in sight.
      if (
        event instanceof MouseEvent &&
        this.caption.getBoundingClientRect().top > innerHeight - 90
      )
        this.caption.scrollIntoView({ block: "nearest" });
    };
    target.onclick = choose;
    target.onkeydown = (event) => {
      const direction = directions[event.key];
      if (direction) {
        const next = neighbour([...this.targets.keys()], cell, direction);
        const nextTarget = present(this.targets.get(next));
        this.entry = [next.x, next.y];
        target.tabIndex = -1;
        nextTarget.tabIndex = 0;
        nextTarget.focus();
        event.stopPropagation();
      } else if (event.key === "Enter" || event.key === " ") choose(event);
      else return;
      event.preventDefault();
    };
  }

  private links(sources: Source[]): HTMLElement {
    const mostListed = 6;
    const link = ({ text, access }: Source): HTMLElement => button(text, () => this.ask(access));
    const list = make("p", { className: "links" }, sources.length > 0 ? "Its sources: " : "");
    list.append(...sources.slice(0, mostListed).map(link));
    const rest = sources.slice(mostListed);
    const more = button(
      `and ${rest.length} more`,
      () => more.replaceWith(...rest.map(link)),
      "more",
    );
    if (rest.length > 0) list.append(more);
    list.append(button("Clear", () => this.ask(), "clear"));
    return list;
  }
}
