// Fetches and compiles Clang's WebAssembly, once for a page. It outlives any worker.

/** Of the compiler, as the reader sees it. */
export interface Download {
  /** While it lasts. `total` is 0 if the host doesn't tell. */
  readonly progress: { bytes: number; total: number } | undefined;
  stop(): void;
  listen(listener: () => void): void;
}

export class Compiler implements Download {
  progress: Download["progress"];
  private loading: Promise<WebAssembly.Module> | undefined;
  private attempt: AbortController | undefined;
  /** Its last byte has, so that little is left to do. */
  private hasArrived = false;
  private readonly listeners: (() => void)[] = [];

  /** `open` gives the WebAssembly, packed with gzip. */
  constructor(private readonly open: (signal: AbortSignal) => Promise<Response>) {}

  module(): Promise<WebAssembly.Module> {
    this.loading ??= this.load();
    return this.loading;
  }

  stop(): void {
    if (this.progress === undefined) return;
    if (!this.hasArrived) {
      this.attempt?.abort();
      this.loading = undefined;
    }
    this.tell(undefined);
  }

  listen(listener: () => void): void {
    this.listeners.push(listener);
  }

  private async load(): Promise<WebAssembly.Module> {
    this.attempt = new AbortController();
    this.hasArrived = false;
    const { signal } = this.attempt;
    this.tell({ bytes: 0, total: 0 });
    try {
      const body = this.counted(await this.open(signal), signal);
      const headers = { "Content-Type": "application/wasm" };
      const unpacked = body?.pipeThrough(new DecompressionStream("gzip"));
      return await WebAssembly.compileStreaming(new Response(unpacked, { headers }));
    } catch (error) {
      signal.throwIfAborted();
      this.loading = undefined;
      throw error;
    } finally {
      if (!signal.aborted) this.tell(undefined);
    }
  }

  private counted(response: Response, signal: AbortSignal): ReadableStream | undefined {
    const total = Number(response.headers.get("Content-Length"));
    let bytes = 0;
    const counter = new TransformStream({
      transform: (chunk, stream) => {
        bytes += chunk.length;
        if (!signal.aborted) this.tell({ bytes, total });
        stream.enqueue(chunk);
      },
      flush: () => {
        this.hasArrived ||= !signal.aborted;
      },
    });
    return response.body?.pipeThrough(counter, { signal });
  }

  private tell(progress: Download["progress"]): void {
    this.progress = progress;
    for (const listener of this.listeners) listener();
  }
}
