/** The one replacement that turns `before` into `after`, without what both start and end with. */
export function difference(
  before: string,
  after: string,
): { from: number; to: number; insert: string } {
  const shorter = Math.min(before.length, after.length);
  let from = 0;
  while (from < shorter && before[from] === after[from]) ++from;
  let end = 0;
  while (end < shorter - from && before.at(-1 - end) === after.at(-1 - end)) ++end;
  return { from, to: before.length - end, insert: after.slice(from, after.length - end) };
}
