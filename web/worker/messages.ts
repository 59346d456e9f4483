// What a page and its worker tell each other. The worker answers each order, in their order.
import type { EngineReply } from "./engine";

export interface Parts {
  /** The address of engine.js. */
  script: string;
  wasm: Uint8Array;
  kit?: Uint8Array;
}

export interface Order {
  action: string;
  request: object;
  /** With a worker's first order. */
  parts?: Parts;
  /** With each order that compiles. */
  clang?: WebAssembly.Module;
}

export type Answer =
  | { reply: EngineReply }
  | { refusal: string }
  /** After these two the worker is of no more use. Each has the browser's own words. */
  | { unstarted: string }
  | { crash: string };
