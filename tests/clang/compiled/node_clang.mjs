// Answers each line of its input, an `Invocation` as JSON, with a line that is the `Answer`.
import { createInterface } from "node:readline";
import { Exit, runLLVM } from "../../../web/node_modules/@yowasp/clang/gen/bundle.js";

function treeOf(files) {
  const root = {};
  for (const [path, text] of Object.entries(files)) {
    const names = path.split("/");
    let folder = root;
    for (const name of names.slice(0, -1)) {
      folder[name] ??= {};
      folder = folder[name];
    }
    folder[names.at(-1)] = text;
  }
  return root;
}

async function answer(invocation) {
  const printed = [];
  const print = (bytes) => bytes && printed.push(Buffer.from(bytes));
  const options = { stdout: print, stderr: print, fetchProgress() {} };
  let files = null;
  try {
    files = await runLLVM(["clang", ...invocation.arguments], treeOf(invocation.files), options);
  } catch (error) {
    if (!(error instanceof Exit)) printed.push(Buffer.from(String(error)));
  }
  return {
    succeeded: files !== null,
    output: Buffer.from(files?.[invocation.output] ?? "").toString(),
    messages: Buffer.concat(printed).toString(),
  };
}

for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(await answer(JSON.parse(line))));
}
