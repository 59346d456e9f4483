// What the WebAssembly needs of the page. web/browser/projector.ts and web/worker/engine.ts
// provide it.
addToLibrary({
  smemlab_mark_changed_lines: (...values) => Module.markChangedLines(HEAPU8, ...values),
  smemlab_run_clang__deps: ["$UTF8ToString", "$stringToNewUTF8"],
  smemlab_run_clang: (invocation) => stringToNewUTF8(Module.runClang(UTF8ToString(invocation))),
});
