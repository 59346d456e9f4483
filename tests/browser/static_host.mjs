// A host that only hands out files, as a department's or a free one does.
import { createHash } from "node:crypto";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const types = { ".html": "text/html", ".js": "text/javascript" };

/** One copy of the site, under a path of its own. */
class Copy {
  /** The paths that were asked for. */
  asked = [];
  isDown = false;
  /** While set, the compiler's download stalls after its first part. */
  stalls = false;
  #folder;
  #headers;
  #changed = new Map();

  constructor(folder, address, headers) {
    this.#folder = folder;
    this.address = address;
    this.#headers = headers;
  }

  async read(path) {
    return this.#changed.get(path) ?? readFile(join(this.#folder, path)).catch(() => null);
  }

  /** As another export would. Unless `isListed`, as an upload that is not finished. */
  async change(path, rewrite, isListed = true) {
    const text = rewrite(String(await this.read(path)));
    this.#changed.set(path, Buffer.from(text));
    if (!isListed) return;
    const files = JSON.parse(await this.read("files.json"));
    files[path] = createHash("sha256").update(text).digest("hex");
    this.#changed.set("files.json", Buffer.from(JSON.stringify(files)));
  }

  async answer(path, response) {
    if (this.isDown) return response.destroy();
    this.asked.push(path);
    const bytes = await this.read(path || "index.html");
    if (bytes === null) return response.writeHead(404).end();
    response.writeHead(200, {
      "Content-Type": types[extname(path || "index.html")] ?? "application/octet-stream",
      "Content-Length": bytes.length,
      ...this.#headers,
    });
    if (this.stalls && path.startsWith("compiler/")) response.write(bytes.subarray(0, 3e6));
    else response.end(bytes);
  }
}

export async function startHost(folder) {
  const copies = [];
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url, "http://host");
    const [, number, path] = pathname.match(/^\/~staff\/cuda-(\d+)\/(.*)$/) ?? [];
    if (copies[number]) void copies[number].answer(path, response);
    else response.writeHead(404).end();
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    /** `name` must lead to this machine. */
    publish({ headers = {}, name = "127.0.0.1" } = {}) {
      const address = `http://${name}:${server.address().port}/~staff/cuda-${copies.length}/`;
      copies.push(new Copy(folder, address, headers));
      return copies.at(-1);
    },
    stop: () => server.close().closeAllConnections(),
  };
}
