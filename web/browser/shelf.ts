// The browser's copy of a static site, which its pages and its service worker share. A file is kept
// under its fingerprint, and only if it has it, so that two exports never mix.

/** files.json: the SHA-256 of each file, by path. */
export type Files = Record<string, string>;

/** The host has answered, but not with what was asked for. */
export class NotThere extends Error {}

const home = new URL(".", location.href).href;
const listAddress = `${home}files.json`;

/** Without https, or in a private window, there may be none. */
const shelf: Promise<Cache | undefined> = (async () => caches.open(`smemlab ${home}`))().catch(
  () => undefined,
);

export const addressOf = (files: Files, path: string): string =>
  `${new URL(path, home)}?v=${files[path]}`;

export const isPage = (path: string): boolean => path.endsWith(".html");

async function fromHost(address: string, options: RequestInit): Promise<Response> {
  const response = await fetch(address, options);
  if (response.ok) return response;
  const words = `${new URL(address).pathname} gives status ${response.status}`;
  throw response.status < 500 ? new NotThere(words) : new Error(words);
}

/** What the host has now. */
export async function latestFiles(signal?: AbortSignal): Promise<Files> {
  const text = await (await fromHost(listAddress, { cache: "no-cache", signal })).text();
  try {
    return JSON.parse(text);
  } catch {
    throw new NotThere("files.json is damaged");
  }
}

export async function keptFiles(): Promise<Files | undefined> {
  return (await (await shelf)?.match(listAddress))?.json();
}

/** The host's list, which is then kept, or the kept one if the host is slow or out of reach. */
export async function refreshFiles(): Promise<Files> {
  const kept = await keptFiles();
  try {
    const files = await latestFiles(kept && AbortSignal.timeout(3000));
    await put(listAddress, new Response(JSON.stringify(files)));
    return files;
  } catch (error) {
    if (kept === undefined || error instanceof NotThere) throw error;
    return kept;
  }
}

/** A full disk only costs the copy. */
async function put(address: string, response: Response): Promise<void> {
  await (await shelf)?.put(address, response).catch(() => {});
}

async function fingerprintOf(blob: Blob): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await blob.arrayBuffer()));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export async function isKept(address: string): Promise<boolean> {
  return (await (await shelf)?.keys(address))?.length === 1;
}

/**
 * The file at an `addressOf`. One from the host is kept once it has been read to its end, and fails
 * there if it is of another export. A page doesn't, since some hosts add to each.
 */
export async function fetchFile(address: string, signal?: AbortSignal): Promise<Response> {
  const cache = await shelf;
  const kept = await cache?.match(address);
  if (kept) return kept;
  const response = await fromHost(address, { cache: "no-cache", signal });
  if (cache === undefined || response.body === null) return response;
  const { pathname, searchParams } = new URL(address);
  const headers = new Headers(response.headers);
  headers.delete("Vary");
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  const keeper = new TransformStream({
    transform(chunk, stream) {
      chunks.push(chunk);
      stream.enqueue(chunk);
    },
    async flush() {
      const blob = new Blob(chunks);
      if ((await fingerprintOf(blob)) === searchParams.get("v"))
        await put(address, new Response(blob, { headers }));
      else if (!isPage(pathname)) throw new NotThere(`${pathname} is not the one in files.json`);
    },
  });
  return new Response(response.body.pipeThrough(keeper), { headers });
}

/** Drops what earlier exports have left. */
export async function keepOnly(files: Files): Promise<void> {
  const cache = await shelf;
  const wanted = new Set([listAddress, ...Object.keys(files).map((at) => addressOf(files, at))]);
  for (const key of (await cache?.keys()) ?? []) if (!wanted.has(key.url)) await cache?.delete(key);
}
