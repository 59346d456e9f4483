// Calls into C++ that Emscripten has built. Each of its functions answers with JSON text.
export interface Module {
  HEAPU8: Uint8Array;
  _malloc(size: number): number;
  _free(pointer: number): void;
  ccall(name: string, result: "string", types: string[], values: (number | string)[]): string;
}

/** The C++ has declined, in a sentence for the reader, and can go on. */
export class Refusal extends Error {}

export function call<Result>(module: Module, name: string, ...values: (number | string)[]): Result {
  const types = values.map((value) => typeof value);
  const result = JSON.parse(module.ccall(name, "string", types, values));
  if (result.error !== undefined) throw new Refusal(result.error);
  return result;
}

/** Lends `use` a copy of the bytes in the module's memory. */
export function withBytes<Result>(
  module: Module,
  bytes: Uint8Array,
  use: (pointer: number, size: number) => Result,
): Result {
  const pointer = module._malloc(bytes.length);
  if (pointer === 0) throw new RangeError("there is too little memory");
  module.HEAPU8.set(bytes, pointer);
  try {
    return use(pointer, bytes.length);
  } finally {
    module._free(pointer);
  }
}
