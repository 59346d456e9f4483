// A page's pictures, as web/pages/album.cpp packs them.
import { present } from "./dom";

export interface Cell {
  x: number;
  y: number;
  width: number;
  height: number;
  node: number;
  name: string;
  sentence: string;
}

/** A stored value, or one that the block found. Its sources are null if they were left out. */
export interface GraphNode {
  label: string;
  sources: number[] | null;
}

export interface Picture {
  svg: string;
  sentence: string;
  cells: Cell[];
  graph: GraphNode[];
}

export interface Film {
  stops: { label: string; pictures: number[] }[];
  opening: number;
}

interface Packed {
  shapes: string[];
  cells: [number, number, number, number, number, string, string][];
  pictures: { shapes: number[]; cells: number[]; sentence: string; graph: number }[];
  graphs: [string, number[] | null][][];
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
      nodes.map(([label, sources]) => ({ label, sources: sources && sums(sources) })),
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
    const { shapes, cells, sentence, graph } = present(this.packed.pictures[index]);
    return {
      svg: sums(shapes)
        .map((shape) => this.packed.shapes[shape])
        .join(""),
      sentence,
      graph: this.graphs[graph] ?? [],
      cells: sums(cells).map((cell) => {
        const [x, y, width, height, node, name, sentence] = present(this.packed.cells[cell]);
        return { x, y, width, height, node, name, sentence };
      }),
    };
  }
}
