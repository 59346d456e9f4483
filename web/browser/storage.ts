// What the browser keeps. A notebook's frame or a private window may refuse to keep anything.

export function recall(key: string): string | null {
  try {
    return localStorage.getItem(`smemlab/${key}`);
  } catch {
    return null;
  }
}

/** False if it could not be kept. */
export function keep(key: string, text: string): boolean {
  try {
    localStorage.setItem(`smemlab/${key}`, text);
    return true;
  } catch {
    return false;
  }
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
