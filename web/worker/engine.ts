// The simulator, the checks and the judge, as WebAssembly. Works in a worker and under Node.js.
import { decompress } from "fzstd";
import { markChangedLines } from "../browser/changed_lines.ts";
import { call, type Module, withBytes } from "../browser/module.ts";
import { runClang } from "./clang.ts";

/** The default export of engine.js. */
export type MakeEngineModule = (options: {
  wasmBinary: Uint8Array;
  locateFile: () => string;
  markChangedLines: typeof markChangedLines;
  runClang: (invocationJson: string) => string;
}) => Promise<Module>;

export interface EngineReply {
  /** What `Projector.open` takes. Empty if there is no picture. */
  showings: Uint8Array<ArrayBuffer>;
}

/** Its methods throw a `Refusal` for a bad request. After any other error it is of no more use. */
export class Engine {
  private readonly module: Module;

  private constructor(module: Module) {
    this.module = module;
  }

  /** `packed` is engine.wasm.zst. `clang` is called only when there is something to compile. */
  static async open(
    make: MakeEngineModule,
    packed: Uint8Array,
    clang: () => WebAssembly.Module,
  ): Promise<Engine> {
    const module = await make({
      wasmBinary: decompress(packed),
      locateFile: () => "",
      markChangedLines,
      runClang: (invocation) => runClang(clang(), invocation),
    });
    return new Engine(module);
  }

  /** Takes a lesson's kit, as the site has it. */
  load(kit: Uint8Array): void {
    withBytes(this.module, decompress(kit), (...span) =>
      call(this.module, "smemlab_load", ...span),
    );
  }

  work(action: string, request: object): EngineReply {
    type Reply = { showings?: [pointer: number, size: number] };
    const reply = call<Reply>(this.module, "smemlab_work", action, JSON.stringify(request));
    const [pointer, size] = reply.showings ?? [0, 0];
    return { ...reply, showings: this.module.HEAPU8.slice(pointer, pointer + size) };
  }
}
