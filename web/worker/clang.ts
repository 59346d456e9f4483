// Runs Clang's WebAssembly, a WASI program, on files in memory. Works in a worker and under Node.js.
import { ConsoleStdout, Directory, File, PreopenDirectory, WASI } from "@bjorn3/browser_wasi_shim";

/** `Invocation` of engine/clang/compile.h. */
interface Invocation {
  arguments: string[];
  files: Record<string, string>;
}

type Program = Parameters<WASI["start"]>[0];

const encode = (text: string): Uint8Array => new TextEncoder().encode(text);

function addFile(root: Directory, path: string, text: string): void {
  const names = path.split("/").filter((name) => name !== "" && name !== ".");
  let folder = root;
  for (const name of names.slice(0, -1)) {
    const known = folder.contents.get(name);
    const inner = known instanceof Directory ? known : new Directory([]);
    folder.contents.set(name, inner);
    folder = inner;
  }
  folder.contents.set(names.at(-1) ?? "", new File(encode(text)));
}

/** Clang writes a word at a time, and the shim's `File` would copy all of itself for each. */
class Printout extends ConsoleStdout {
  text = "";

  constructor() {
    const decoder = new TextDecoder();
    super((bytes) => {
      this.text += decoder.decode(bytes, { stream: true });
    });
  }
}

/** Takes an `Invocation` and gives an `Answer`, both as JSON. Throws if Clang itself crashes. */
export function runClang(clang: WebAssembly.Module, invocationJson: string): string {
  const invocation: Invocation = JSON.parse(invocationJson);
  const root = new PreopenDirectory("/", new Map());
  for (const [path, text] of Object.entries(invocation.files)) addFile(root.dir, path, text);
  const [output, messages] = [new Printout(), new Printout()];
  const words = ["clang", ...invocation.arguments];
  const wasi = new WASI(words, [], [messages, output, messages, root], { debug: false });
  // The shim's own counts characters, where bytes are asked for.
  wasi.wasiImport.args_sizes_get = (count: number, size: number): number => {
    const memory = new DataView(wasi.inst.exports.memory.buffer);
    memory.setUint32(count, words.length, true);
    memory.setUint32(size, encode(words.join(" ")).length + 1, true);
    return 0;
  };
  // A program can be started once, so each call has an instance of its own.
  const instance = new WebAssembly.Instance(clang, { wasi_snapshot_preview1: wasi.wasiImport });
  const succeeded = wasi.start(instance as unknown as Program) === 0;
  return JSON.stringify({ succeeded, output: output.text, messages: messages.text });
}
