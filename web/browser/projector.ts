// The C++ that draws the pictures, which the page carries as WebAssembly.
import { decompress } from "fzstd";
import { markChangedLines } from "./changed_lines";
import { one } from "./dom";
import type { Reply, Request } from "./frame";

interface Module {
  HEAPU8: Uint8Array;
  _malloc(size: number): number;
  _free(pointer: number): void;
  _smemlab_close(projector: number): void;
  ccall(name: string, result: "string", types: string[], values: (number | string)[]): string;
}

declare function makeProjectorModule(options: {
  wasmBinary: Uint8Array;
  locateFile: () => string;
  markChangedLines: typeof markChangedLines;
}): Promise<Module>;

function unpack(base64: string): Uint8Array {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; ++at) bytes[at] = text.charCodeAt(at);
  return decompress(bytes);
}

function call<Result>(module: Module, name: string, ...values: (number | string)[]): Result {
  const types = values.map((value) => typeof value);
  const result = JSON.parse(module.ccall(name, "string", types, values));
  if (result.error !== undefined) throw new Error(result.error);
  return result;
}

let loading: Promise<Module> | undefined;

export class Projector {
  private constructor(
    private readonly module: Module,
    private readonly number: number,
  ) {}

  /** Of what web/pages/showings.cpp has packed. */
  static async open(base64: string): Promise<Projector> {
    loading ??= makeProjectorModule({
      wasmBinary: unpack(one(document, "#projector").textContent ?? ""),
      locateFile: () => "",
      markChangedLines,
    });
    const bytes = unpack(base64);
    const module = await loading;
    const pointer = module._malloc(bytes.length);
    if (pointer === 0) throw new Error("there is too little memory");
    module.HEAPU8.set(bytes, pointer);
    try {
      const opened = call<{ projector: number }>(module, "smemlab_open", pointer, bytes.length);
      return new Projector(module, opened.projector);
    } finally {
      module._free(pointer);
    }
  }

  ask(request: Request): Reply {
    return call(this.module, "smemlab_ask", this.number, JSON.stringify(request));
  }

  close(): void {
    this.module._smemlab_close(this.number);
  }
}
