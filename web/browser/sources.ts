// Follows a value back to its sources, or on to what it reaches, and draws that over a picture.
import type { Cell, GraphNode, Picture } from "./album";
import { present, shape } from "./dom";

export interface Trail {
  /** Towards the inputs, rather than the outputs. */
  back: boolean;
  /** The reads that a stored value is made of, or the drawn stores that a read goes into. */
  direct: number[];
  all: Set<number>;
}

function readersIn(graph: GraphNode[]): number[][] {
  const readers = graph.map((): number[] => []);
  graph.forEach(({ sources }, node) => {
    for (const source of sources ?? []) readers[source]?.push(node);
  });
  return readers;
}

export function trailOf({ graph, cells }: Picture, node: number): Trail {
  const back = !present(graph[node]).isRead;
  const links = back ? graph.map(({ sources }) => sources ?? []) : readersIn(graph);
  const all = new Set([node]);
  for (const each of all) for (const next of links[each] ?? []) all.add(next);
  const drawn = new Set(cells.map((cell) => cell.node));
  return { back, direct: (links[node] ?? []).filter((next) => back || drawn.has(next)), all };
}

/** The cells that show these nodes' values. */
function cellsOf({ graph, cells }: Picture, nodes: Iterable<number>): Cell[] {
  const shown = new Set<number>();
  for (const node of nodes) {
    const { isRead, sources } = present(graph[node]);
    shown.add(node);
    if (isRead) for (const writer of sources ?? []) shown.add(writer);
  }
  return cells.filter((cell) => shown.has(cell.node));
}

/** The cells that held one of these nodes' values, and hold another now. */
function formerCellsOf({ graph, cells, cellIsStore }: Picture, nodes: Set<number>): Cell[] {
  const places = new Set([...nodes].map((node) => graph[node]?.cell));
  return cellIsStore
    ? []
    : cells.filter((cell) => !nodes.has(cell.node) && places.has(graph[cell.node]?.cell));
}

function outline({ x, y, width, height }: Cell): string {
  return `M${x} ${y}h${width}v${height}h${-width}z`;
}

function arrow(from: Cell, to: Cell): string {
  const [x0, y0] = [from.x + from.width / 2, from.y + from.height / 2];
  const [x1, y1] = [to.x + to.width / 2, to.y + to.height / 2];
  const angle = Math.atan2(y1 - y0, x1 - x0);
  const along = (x: number, y: number, length: number, turn = 0): [number, number] => [
    x + length * Math.cos(angle + turn),
    y + length * Math.sin(angle + turn),
  ];
  const tip = along(x1, y1, -to.height / 2);
  return `M${along(x0, y0, from.height / 2)}L${tip}M${along(...tip, -8, 0.4)}L${tip}L${along(...tip, -8, -0.4)}`;
}

/** Fades all but the trail's cells. */
export function overlay(picture: Picture, node: number, trail: Trail): SVGElement[] {
  const mostArrows = 4;
  const lit = picture.cells.filter((cell) => trail.all.has(cell.node));
  const former = trail.back ? formerCellsOf(picture, trail.all) : [];
  const subject = picture.cells.filter((cell) => cell.node === node);
  const direct = cellsOf(picture, trail.direct);
  const end = subject[0];
  const arrows =
    end === undefined || direct.length > mostArrows
      ? []
      : direct.map((cell) => (trail.back ? arrow(cell, end) : arrow(end, cell)));
  const outlines = (cells: Cell[]): string => cells.map(outline).join("");
  return [
    shape("path", { class: "veil", d: `M0 0H9999V9999H0z${outlines([...lit, ...former])}` }),
    shape("path", { class: "trail", d: outlines(lit) + arrows.join("") }),
    shape("path", { class: "trail former", d: outlines(former) }),
    shape("path", { class: "trail subject", d: outlines(subject) }),
  ];
}
