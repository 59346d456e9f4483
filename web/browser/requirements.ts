// What a browser and a host must allow before a static site can run code.

function allowsWebAssembly(): boolean {
  try {
    return Boolean(new WebAssembly.Module(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0)));
  } catch {
    return false;
  }
}

function hasModuleWorkers(): boolean {
  let isAsked = false;
  const options = {
    get type(): never {
      isAsked = true;
      throw new Error("so that none is started");
    },
  };
  try {
    new Worker("worker.js", options);
  } catch {}
  return isAsked;
}

export function whyNoWorkshop(): string | undefined {
  if (!location.protocol.startsWith("http"))
    return "Code can't be run in a page that is opened as a file. Open the site from a web host, or run `python3 -m http.server` in its folder.";
  if (!allowsWebAssembly())
    return "Code can't be run here: it needs WebAssembly, which this browser or this host forbids.";
  if (!hasModuleWorkers() || typeof DecompressionStream === "undefined")
    return "Code can't be run in this browser, which lacks module workers or is too old. A recent Chrome or Firefox can.";
  return undefined;
}
