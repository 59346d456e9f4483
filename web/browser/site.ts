// The back end of a page on a static site: it runs everything in a worker.
import type { Parts } from "../worker/messages";
import { type Backend, Lasting, type Replies } from "./backend";
import { Compiler } from "./compiler";
import { EngineWorker, Unstarted } from "./engine_worker";
import { whyNoWorkshop } from "./requirements";
import {
  addressOf,
  type Files,
  fetchFile,
  keptFiles,
  latestFiles,
  NotThere,
  refreshFiles,
} from "./shelf";

const compilerPath = "compiler/clang.bin";
const updated =
  "This site has changed since this page was opened. Reload the page: your code is kept.";
const noCompiler =
  "This site was made without the compiler, so it can't run your own code. Download the kernel, and run it with smemlab.";

/** A browser turns WebAssembly into machine code as it first runs, which this gets done early. */
const rehearsal = {
  code: "__global__ void k(int* a) { __shared__ int s[32]; s[threadIdx.x] = 1; __syncthreads(); *a = s[0]; }",
  launches: ["k<<<1, 1>>>(int[1])"],
  schedule: "lockstep",
};

const wordsOf = (error: unknown): string => (error instanceof Error ? error.message : `${error}`);
const isControlled = (): boolean => Boolean(navigator.serviceWorker?.controller);

interface Compiled {
  edits?: object;
  of?: { action: keyof Replies; request: Compiled };
}

function compiles(action: keyof Replies, request: Compiled): boolean {
  if (request.of) return compiles(request.of.action, request.of.request);
  return action === "run" ? Object.keys(request.edits ?? {}).length > 0 : action !== "suggest";
}

export class Site implements Backend {
  readonly keepsRuns = true;
  readonly whyNoRuns = whyNoWorkshop();
  readonly whyNoCompiler = "compiler" in document.body.dataset ? undefined : noCompiler;
  readonly compiler = new Compiler(async (signal) =>
    fetchFile(await this.address(compilerPath), signal),
  );
  private listing: Promise<Files> | undefined;
  private parts: Parts | undefined;
  private worker: EngineWorker | undefined;
  private editorTries = 0;
  private hasWantedCompiler = false;

  constructor(private readonly kit: string | undefined) {}

  /** Those of the export that this page is from, however long it stays open. */
  files(): Promise<Files> {
    // The service worker has just chosen this page from the kept list.
    this.listing ??= (async () => (isControlled() && (await keptFiles())) || refreshFiles())();
    this.listing.catch(() => {
      this.listing = undefined;
    });
    return this.listing;
  }

  /** Only once, so that a download that was stopped stays so until a run needs it. */
  prepare(): void {
    // The run that needs the compiler tries again, and says why it fails.
    if (!this.hasWantedCompiler) this.work("play", rehearsal).catch(() => {});
  }

  async work<Action extends keyof Replies>(
    action: Action,
    request: object,
    signal?: AbortSignal,
  ): Promise<Replies[Action]> {
    this.hasWantedCompiler ||= compiles(action, request);
    const [worker, clang] = await Promise.all([
      this.explained("engine.wasm.zst", this.startWorker(signal)),
      compiles(action, request) ? this.explained(compilerPath, this.compiler.module()) : undefined,
    ]);
    signal?.throwIfAborted();
    if (worker.hasEnded) return this.work(action, request, signal);
    const stop = (): void => worker.end(new Error("Stopped."));
    signal?.addEventListener("abort", stop);
    try {
      return (await worker.ask({ action, request, clang })) as Replies[Action];
    } catch (error) {
      throw error instanceof Unstarted ? await this.explain("worker.js", error) : error;
    } finally {
      signal?.removeEventListener("abort", stop);
    }
  }

  async loadEditor(): ReturnType<Backend["loadEditor"]> {
    try {
      // A browser remembers a failed address, so each try has its own.
      return await import(`${await this.address("editor.js")}&${this.editorTries}`);
    } catch (error) {
      ++this.editorTries;
      throw await this.explain("editor.js", error);
    }
  }

  private async startWorker(signal?: AbortSignal): Promise<EngineWorker> {
    if (this.worker?.hasEnded === false) return this.worker;
    const address = await this.address("worker.js");
    const files = await this.files();
    const bytesOf = async (path: string): Promise<Uint8Array> =>
      new Uint8Array(await (await fetchFile(addressOf(files, path), signal)).arrayBuffer());
    if (this.parts === undefined) {
      const [wasm, kit] = await Promise.all([
        bytesOf("engine.wasm.zst"),
        this.kit === undefined ? undefined : bytesOf(this.kit),
      ]);
      this.parts = { script: addressOf(files, "engine.js"), wasm, kit };
    }
    // Another request may have started one meanwhile.
    if (!this.worker || this.worker.hasEnded) this.worker = new EngineWorker(address, this.parts);
    return this.worker;
  }

  /** Without a service worker nothing checks a file's fingerprint, so this asks the host first. */
  private async address(path: string): Promise<string> {
    const files = await this.files();
    if (!isControlled() && (await this.isOutdated())) throw new Lasting(updated);
    return addressOf(files, path);
  }

  private async isOutdated(): Promise<boolean> {
    try {
      const [own, latest] = [await this.files(), await latestFiles(AbortSignal.timeout(3000))];
      const isUsed = (path: string): boolean => path === this.kit || !/\.(html|kit)$/.test(path);
      return Object.keys(own).some((path) => isUsed(path) && own[path] !== latest[path]);
    } catch {
      return false;
    }
  }

  private explained<Result>(path: string, loading: Promise<Result>): Promise<Result> {
    return loading.catch(async (error) => {
      throw await this.explain(path, error);
    });
  }

  /** A browser hardly says why a script did not load, so this finds out. */
  private async explain(path: string, error: unknown): Promise<Error> {
    if (error instanceof Lasting) return error;
    if (error instanceof Error && error.name === "AbortError") return error;
    if (await this.isOutdated()) return new Lasting(updated);
    const isCompiler = path === compilerPath;
    const what = isCompiler ? "The compiler" : "A part of this site";
    try {
      if (error instanceof NotThere) throw error;
      const response = await fetchFile(addressOf(await this.files(), path));
      await (isCompiler ? response.body?.cancel() : response.body?.pipeTo(new WritableStream()));
    } catch (cause) {
      return new Error(
        cause instanceof NotThere
          ? `${what} is missing or damaged on its host (${cause.message}). Tell whoever put it there.`
          : `${what} could not be fetched: you may be offline, or the host may forbid it. Your code is kept.`,
      );
    }
    return path.endsWith(".js")
      ? new Lasting(
          `Code can't be run here: the host's Content-Security-Policy forbids the site's scripts or workers, or this browser is too old for them (${wordsOf(error)}).`,
        )
      : new Error(`${what} did not load (${wordsOf(error)}). Your code is kept: try again.`);
  }
}
