// The reader's text of one kernel. All its editors, on any step and in any tab, show this one.
import { difference } from "./difference";
import { keep, onOutsideChange, recall } from "./storage";

export interface KernelFile {
  /** The stages that run this file. The browser keeps the text under the first. */
  stages: string[];
  shipped: string;
}

export interface Version {
  /** When it was set aside, in milliseconds since 1970. */
  time: number;
  why: string;
  text: string;
}

const mostVersions = 100;

export class Kernel {
  private static readonly known = new Map<string, Kernel>();

  /** False once the browser has refused to keep the present text. */
  kept = true;
  private current: string;
  /** What this tab last read from the browser, or wrote there. */
  private seen: string | null;
  private readonly listeners: (() => void)[] = [];

  private constructor(
    private readonly name: string,
    readonly shipped: string,
    otherNames: string[],
  ) {
    for (const other of otherNames) this.adopt(other);
    this.seen = recall(`code/${name}`);
    this.current = this.seen ?? shipped;
    onOutsideChange(() => this.follow());
  }

  static of(lesson: string, { stages, shipped }: KernelFile): Kernel {
    const [name = "", ...others] = stages.map((stage) => `${lesson}/${stage}`);
    const kernel = Kernel.known.get(name) ?? new Kernel(name, shipped, others);
    Kernel.known.set(name, kernel);
    return kernel;
  }

  get text(): string {
    return this.current;
  }

  /** Calls back after each change of the text or of its earlier versions. */
  listen(listener: () => void): void {
    this.listeners.push(listener);
  }

  /** A change that the reader typed. One that wipes much out leaves an earlier version. */
  edit(text: string): void {
    const { from, to } = difference(this.current, text);
    const wipes = to - from > Math.min(this.current.length / 2, 200);
    this.change(text, wipes ? "before a large change" : undefined);
  }

  /** Another text, in place of the present one, which becomes an earlier version. */
  replace(text: string, why: string): void {
    this.change(text, why);
  }

  /** The latest first. */
  versions(): Version[] {
    try {
      const versions: unknown = JSON.parse(recall(`earlier/${this.name}`) ?? "[]");
      return Array.isArray(versions) ? versions : [];
    } catch {
      return [];
    }
  }

  /** False if the browser refused. */
  setAside(text: string, why: string): boolean {
    if (text === this.shipped || text.trim() === "") return true;
    const versions = this.versions();
    if (versions.some((version) => version.text === text)) return true;
    const all = [{ time: Date.now(), why, text }, ...versions].slice(0, mostVersions);
    return keep(`earlier/${this.name}`, JSON.stringify(all));
  }

  private change(text: string, why: string | undefined): void {
    if (text === this.current) return;
    const stored = recall(`code/${this.name}`);
    const isSafe =
      (stored === null || stored === this.seen || this.setAside(stored, "from another tab")) &&
      (why === undefined || this.setAside(this.current, why));
    this.current = text;
    this.kept = isSafe && keep(`code/${this.name}`, text);
    if (this.kept) this.seen = text;
    this.tell();
  }

  private follow(): void {
    const stored = recall(`code/${this.name}`);
    // A text that only this tab has is not given up.
    if (this.kept && stored !== null) this.current = this.seen = stored;
    this.tell();
  }

  /** Storage 1 kept a text for each stage, even of stages that run one file. */
  private adopt(other: string): void {
    const text = recall(`code/${other}`);
    if (text === null) return;
    const own = recall(`code/${this.name}`);
    const moved =
      own === null || own === this.shipped
        ? keep(`code/${this.name}`, text)
        : own === text || this.setAside(text, "from another step");
    if (moved) keep(`code/${other}`, null);
  }

  private tell(): void {
    for (const listener of this.listeners) listener();
  }
}
