// Gives a site's pages and scripts from the browser's copy. The pages read all other files there
// themselves, since a browser may end this worker in the middle of a long download.
import { addressOf, fetchFile, isPage, NotThere, refreshFiles } from "../browser/shelf";

// TypeScript can't have a service worker's types beside the DOM's.
interface WorkerEvent {
  request: Request;
  respondWith(response: Promise<Response>): void;
  waitUntil(work: Promise<void>): void;
}
declare const self: {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

const notKept = `<!doctype html><meta name="viewport" content="width=device-width">
<title>Offline</title><p>The site can't be reached, and this browser has no copy of this page yet.
<p><a href="index.html">Lessons</a>`;

async function openPage(request: Request, name: string): Promise<Response> {
  try {
    const files = await refreshFiles();
    // Some hosts drop the ".html".
    const path = [name || "index.html", `${name}.html`].find((each) => Object.hasOwn(files, each));
    if (path === undefined || !(isPage(path) || path.endsWith(".txt"))) return fetch(request);
    return await fetchFile(addressOf(files, path));
  } catch (error) {
    // The host may want a password, or have something else here by now.
    if (error instanceof NotThere) return fetch(request);
    const headers = { "Content-Type": "text/html" };
    return fetch(request).catch(() => new Response(notKept, { status: 503, headers }));
  }
}

self.addEventListener("install", (event) => event.waitUntil(self.skipWaiting()));
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname, searchParams } = new URL(request.url);
  const { scope } = self.registration;
  const name = (origin + pathname).slice(scope.length);
  if (request.method !== "GET" || !request.url.startsWith(scope) || name.includes("/")) return;
  if (request.mode === "navigate") event.respondWith(openPage(request, name));
  else if (request.destination !== "" && name.endsWith(".js") && searchParams.has("v"))
    event.respondWith(fetchFile(addressOf({ [name]: searchParams.get("v") ?? "" }, name)));
});
