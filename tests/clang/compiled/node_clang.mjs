// Answers each line of its input, an `Invocation` as JSON, with a line that is the `Answer`.
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { runClang } from "../../../web/worker/clang.ts";

const file = new URL("../../../web/node_modules/@yowasp/clang/gen/llvm.core.wasm", import.meta.url);
const clang = new WebAssembly.Module(readFileSync(file));
for await (const line of createInterface({ input: process.stdin })) {
  console.log(runClang(clang, line));
}
