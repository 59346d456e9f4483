// Follows a value back to its sources, or on to what it reaches, and draws that over a picture.
import type { Cell, GraphNode } from "./album";
import { shape } from "./dom";

export interface Trail {
  /** Towards the inputs, rather than the outputs. */
  back: boolean;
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

export function trailOf(graph: GraphNode[], node: number): Trail {
  const back = graph[node]?.sources?.length !== 0;
  const links = back ? graph.map(({ sources }) => sources ?? []) : readersIn(graph);
  const all = new Set([node]);
  for (const each of all) for (const next of links[each] ?? []) all.add(next);
  return { back, direct: links[node] ?? [], all };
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
export function overlay(cells: Cell[], node: number, trail: Trail): SVGElement[] {
  const mostArrows = 12;
  const lit = cells.filter((cell) => trail.all.has(cell.node));
  const subject = cells.filter((cell) => cell.node === node);
  const direct = cells.filter((cell) => trail.direct.includes(cell.node));
  const end = subject[0];
  const arrows =
    end === undefined || direct.length > mostArrows
      ? []
      : direct.map((cell) => (trail.back ? arrow(cell, end) : arrow(end, cell)));
  const boxes = lit.map(outline).join("");
  return [
    shape("path", { class: "veil", d: `M0 0H9999V9999H0z${boxes}` }),
    shape("path", { class: "trail", d: boxes + arrows.join("") }),
    shape("path", { class: "trail subject", d: subject.map(outline).join("") }),
  ];
}
