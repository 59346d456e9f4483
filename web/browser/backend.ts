// What runs a reader's code: the class's server, or a static site's own WebAssembly.
import type { Download } from "./compiler";

export interface Reply {
  /** What `Projector.open` takes. Empty if there is no picture. */
  showings: Uint8Array;
}

export interface SlideReply extends Reply {
  /** Markup, as are `code` and `verdict`. */
  stages: string;
  code: string;
  passed?: boolean;
  /** Of the answer, from 1, which the verdict is about. */
  lines?: number[];
  verdict?: string;
}

export interface Replies {
  run: SlideReply;
  check: SlideReply;
  play: Reply & { sections: string };
  suggest: Reply & { launch: string };
  formula: Reply & { inspection: string };
}

/** A failure that trying again won't mend. */
export class Lasting extends Error {}

/** The message of any error from its methods is a sentence for the reader. */
export interface Backend {
  /** Why nothing can be run here, if that is known beforehand. */
  readonly whyNoRuns?: string;
  /** Why the reader's own code can't be, though the lesson's can. */
  readonly whyNoCompiler?: string;
  /** Absent where nothing has to be fetched for compiling. */
  readonly compiler?: Download;
  /** It keeps the runs of its replies, and so can work out any "formula". */
  readonly keepsRuns?: boolean;
  /** The reader has begun to edit, and will want to compile. */
  prepare?(): void;
  work<Action extends keyof Replies>(
    action: Action,
    request: object,
    signal?: AbortSignal,
  ): Promise<Replies[Action]>;
  /** Each call is a new try. */
  loadEditor(): Promise<typeof import("../editor/editor")>;
}
