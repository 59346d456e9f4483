// work.mjs SITE FOLDER: the site's engine does the requests in FOLDER/requests.json, with FOLDER/kit.
// The replies go to FOLDER/replies.json, and the showings of each to FOLDER/NUMBER.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Refusal } from "../../web/browser/module.ts";
import { Engine } from "../../web/worker/engine.ts";

const [site, folder] = process.argv.slice(2);
const script = readFileSync(join(site, "engine.js"), "base64");
const { default: make } = await import(`data:text/javascript;base64,${script}`);
let clang;
const engine = await Engine.open(make, readFileSync(join(site, "engine.wasm.zst")), () => {
  const file = new URL("../../web/node_modules/@yowasp/clang/gen/llvm.core.wasm", import.meta.url);
  clang ??= new WebAssembly.Module(readFileSync(file));
  return clang;
});
if (existsSync(join(folder, "kit"))) engine.load(readFileSync(join(folder, "kit")));

const requests = JSON.parse(readFileSync(join(folder, "requests.json"), "utf8"));
const replies = requests.map((request, number) => {
  try {
    const { showings, ...reply } = engine.work(request.action, request);
    writeFileSync(join(folder, String(number)), showings);
    return reply;
  } catch (error) {
    if (error instanceof Refusal) return { error: error.message };
    throw error;
  }
});
writeFileSync(join(folder, "replies.json"), JSON.stringify(replies));
