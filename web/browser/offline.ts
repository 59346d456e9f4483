// Keeps a static site for working offline: all but the compiler, which is kept once it is used.
import { addressOf, type Files, fetchFile, isKept, isPage, keepOnly, keptFiles } from "./shelf";

/** What this page needs comes first. */
function inOrder(files: Files): string[] {
  const own = [location.pathname.split("/").at(-1), document.body.dataset.kit, "index.html"];
  const isShared = (path: string): boolean => !isPage(path) && !path.endsWith(".kit");
  const rank = (path: string): number => (own.includes(path) ? 0 : isShared(path) ? 1 : 2);
  return Object.keys(files)
    .filter((path) => !path.startsWith("compiler/") && path !== "service_worker.js")
    .sort((one, other) => rank(one) - rank(other));
}

async function keepAll(): Promise<boolean> {
  const files = await keptFiles();
  if (files === undefined) return false;
  await keepOnly(files);
  const savesData = (navigator as { connection?: { saveData?: boolean } }).connection?.saveData;
  for (const path of inOrder(files)) {
    const address = addressOf(files, path);
    if (await isKept(address)) continue;
    if (savesData) return false;
    await (await fetchFile(address)).body?.pipeTo(new WritableStream());
    // With a full disk, or a host that changes files, each page would fetch all of them again.
    if (!(await isKept(address))) return false;
  }
  return true;
}

/** Whether all is kept. What one page leaves undone, the next one does. */
export async function keepForOffline(): Promise<boolean> {
  try {
    await navigator.serviceWorker.register("service_worker.js");
    await navigator.serviceWorker.ready;
    return await keepAll();
  } catch {
    return false;
  }
}
