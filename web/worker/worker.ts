// Runs the engine away from the page, which can end this worker at any moment.
import { Refusal } from "../browser/module";
import { Engine } from "./engine";
import type { Answer, Order, Parts } from "./messages";

let engine: Engine | undefined;
let clang: WebAssembly.Module | undefined;

function compiler(): WebAssembly.Module {
  if (clang === undefined) throw new Error("the compiler is not loaded");
  return clang;
}

async function start({ script, wasm, kit }: Parts): Promise<Engine> {
  const started = await Engine.open((await import(script)).default, wasm, compiler);
  if (kit) started.load(kit);
  return started;
}

async function answerTo(order: Order): Promise<Answer> {
  clang = order.clang ?? clang;
  try {
    if (order.parts) engine = await start(order.parts);
    if (engine === undefined) throw new Error("the engine is not loaded");
    return { reply: engine.work(order.action, order.request) };
  } catch (error) {
    const words = error instanceof Error ? error.message : String(error);
    if (engine === undefined) return { unstarted: words };
    return error instanceof Refusal ? { refusal: words } : { crash: words };
  }
}

let queue = Promise.resolve();
self.onmessage = ({ data }: MessageEvent<Order>) => {
  queue = queue.then(async () => {
    const answer = await answerTo(data);
    postMessage(answer, { transfer: "reply" in answer ? [answer.reply.showings.buffer] : [] });
  });
};
self.onmessageerror = () => postMessage({ unstarted: "a worker can't be given WebAssembly" });
