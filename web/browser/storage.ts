// What the browser keeps. A notebook's frame or a private window may refuse to keep anything.
const prefix = "smemlab/";

export function recall(key: string): string | null {
  try {
    return localStorage.getItem(prefix + key);
  } catch {
    return null;
  }
}

/** Null removes the key. False if the browser refused. */
export function keep(key: string, text: string | null): boolean {
  try {
    if (text === null) localStorage.removeItem(prefix + key);
    else localStorage.setItem(prefix + key, text);
    return true;
  } catch {
    return false;
  }
}

/** Calls back when another tab may have changed what is kept. */
export function onOutsideChange(callback: () => void): void {
  addEventListener("storage", callback);
  // A page that comes back from the browser's history has heard nothing meanwhile.
  addEventListener("pageshow", callback);
}

export interface Progress {
  section: number;
  finished: boolean;
  solved: boolean;
  /** By the step's id. */
  answers: Record<string, number>;
}

export function progressIn(lesson: string): Progress {
  const fresh: Progress = { section: 0, finished: false, solved: false, answers: {} };
  try {
    return { ...fresh, ...JSON.parse(recall(`progress/${lesson}`) ?? "{}") };
  } catch {
    return fresh;
  }
}

/** Reads first, since another tab may have the lesson open too. */
export function record(lesson: string | undefined, change: (progress: Progress) => void): void {
  if (lesson === undefined) return;
  const progress = progressIn(lesson);
  change(progress);
  keep(`progress/${lesson}`, JSON.stringify(progress));
}
