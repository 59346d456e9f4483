// A page's pictures, as web/pages/album.cpp packs them.
import { present } from "./dom";

/** A cell that only tells its name and value. */
export interface Place {
  x: number;
  y: number;
  width: number;
  height: number;
  name: string;
}

export interface Cell extends Place {
  node: number;
  sentence: string;
}

/** A value as it was stored, or as it was read. Its sources are null if they were left out. */
export interface GraphNode {
  label: string;
  note: string;
  isRead: boolean;
  cell: number;
  sources: number[] | null;
}

export interface Picture {
  svg: string;
  sentence: string;
  /** The engine, the launch and the block that it is of. */
  origin: string;
  /** How many of that block's events have happened. */
  position: number;
  /** Each cell is one store, not a place in memory. */
  cellIsStore: boolean;
  cells: Cell[];
  places: Place[];
  graph: GraphNode[];
}

export interface Film {
  stops: { label: string; pictures: number[] }[];
  opening: number;
}

interface Packed {
  shapes: string[];
  cells: [number, number, number, number, string, number?, string?][];
  pictures: (Omit<Picture, "svg" | "cells" | "places" | "graph"> & {
    shapes: number[];
    cells: number[];
    graph: number;
  })[];
  graphs: [string, string, boolean, number, number[] | null][][];
  films: Film[];
}

function sums(differences: number[]): number[] {
  let sum = 0;
  return differences.map((difference) => {
    sum += difference;
    return sum;
  });
}

export class Album {
  private readonly graphs: GraphNode[][];

  private constructor(private readonly packed: Packed) {
    this.graphs = packed.graphs.map((nodes) =>
      nodes.map(([label, note, isRead, cell, sources]) => ({
        label,
        note,
        isRead,
        cell,
        sources: sources && sums(sources),
      })),
    );
  }

  static async unpack(base64: string): Promise<Album> {
    const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    const text = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    return new Album(await new Response(text).json());
  }

  film(index: number): Film {
    return present(this.packed.films[index]);
  }

  picture(index: number): Picture {
    const { shapes, cells, graph, ...rest } = present(this.packed.pictures[index]);
    const all = sums(cells).map((cell) => {
      const [x, y, width, height, name, node, sentence] = present(this.packed.cells[cell]);
      return { x, y, width, height, name, node, sentence };
    });
    return {
      ...rest,
      svg: sums(shapes)
        .map((shape) => this.packed.shapes[shape])
        .join(""),
      graph: this.graphs[graph] ?? [],
      cells: all.filter((each): each is Cell => each.node !== undefined),
      places: all.filter((each) => each.node === undefined),
    };
  }
}
