// Runs Clang's WebAssembly, a WASI program, on files in memory. Works in a worker and under Node.js.
import { ConsoleStdout, Directory, File, PreopenDirectory, WASI } from "@bjorn3/browser_wasi_shim";

/** `Invocation` of engine/clang/compile.h. */
interface Invocation {
  arguments: string[];
  files: Record<string, string>;
  output: string;
}

type Program = Parameters<WASI["start"]>[0];

const encode = (text: string): Uint8Array => new TextEncoder().encode(text);

/** Makes the folders on the way to a file, and gives the last one and the file's name. */
function placeFor(root: Directory, path: string): [Directory, string] {
  const names = path.split("/").filter((name) => name !== "" && name !== ".");
  let folder = root;
  for (const name of names.slice(0, -1)) {
    const known = folder.contents.get(name);
    const inner = known instanceof Directory ? known : new Directory([]);
    folder.contents.set(name, inner);
    folder = inner;
  }
  return [folder, names.at(-1) ?? ""];
}

/** Takes an `Invocation` and gives an `Answer`, both as JSON. Throws if Clang itself crashes. */
export function runClang(clang: WebAssembly.Module, invocationJson: string): string {
  const invocation: Invocation = JSON.parse(invocationJson);
  const root = new PreopenDirectory("/", new Map());
  for (const [path, text] of Object.entries(invocation.files)) {
    const [folder, name] = placeFor(root.dir, path);
    folder.contents.set(name, new File(encode(text)));
  }
  const [outputFolder, outputName] = placeFor(root.dir, invocation.output);

  let messages = "";
  const decoder = new TextDecoder();
  const terminal = new ConsoleStdout((bytes) => {
    messages += decoder.decode(bytes, { stream: true });
  });
  const words = ["clang", ...invocation.arguments];
  const wasi = new WASI(words, [], [terminal, terminal, terminal, root], { debug: false });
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
  const file = outputFolder.contents.get(outputName);
  const output = file instanceof File ? new TextDecoder().decode(file.data) : "";
  return JSON.stringify({ succeeded, output, messages });
}
