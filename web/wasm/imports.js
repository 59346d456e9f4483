// What the WebAssembly needs of the page. web/browser/projector.ts provides it.
addToLibrary({
  smemlab_mark_changed_lines: (...values) => Module.markChangedLines(HEAPU8, ...values),
});
