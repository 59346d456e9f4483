// The C++ that draws the pictures, which the page carries as WebAssembly.
import { decompress } from "fzstd";
import { markChangedLines } from "./changed_lines";
import { one } from "./dom";
import type { Reply, Request, WantedFormula } from "./frame";
import { call, type Module, withBytes } from "./module";

interface ProjectorModule extends Module {
  _smemlab_close(projector: number): void;
}

declare function makeProjectorModule(options: {
  wasmBinary: Uint8Array;
  locateFile: () => string;
  markChangedLines: typeof markChangedLines;
}): Promise<ProjectorModule>;

export function unpack(base64: string): Uint8Array {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; ++at) bytes[at] = text.charCodeAt(at);
  return decompress(bytes);
}

let loading: Promise<ProjectorModule> | undefined;

export class Projector {
  /** Asks the worker that made its runs, if one did. */
  inspect: ((wanted: WantedFormula) => Promise<string>) | undefined;

  private constructor(
    private readonly module: ProjectorModule,
    private readonly number: number,
  ) {}

  /** Of what web/pages/showings.cpp has packed, once unpacked. */
  static async open(showings: Uint8Array): Promise<Projector> {
    loading ??= makeProjectorModule({
      wasmBinary: unpack(one(document, "#projector").textContent ?? ""),
      locateFile: () => "",
      markChangedLines,
    });
    const module = await loading;
    const opened = withBytes(module, showings, (...span) =>
      call<{ projector: number }>(module, "smemlab_open", ...span),
    );
    return new Projector(module, opened.projector);
  }

  ask(request: Request): Reply {
    return call(this.module, "smemlab_ask", this.number, JSON.stringify(request));
  }

  close(): void {
    this.module._smemlab_close(this.number);
  }
}
