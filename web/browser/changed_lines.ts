import { diffArrays } from "diff";

/** `smemlab_mark_changed_lines` of base/source/diff/changed_lines.h. Its pointers are into `memory`. */
export function markChangedLines(
  memory: Uint8Array,
  before: number,
  beforeSize: number,
  after: number,
  afterSize: number,
  deleted: number,
  added: number,
): void {
  const linesAt = (start: number, size: number): string[] =>
    new TextDecoder("latin1")
      .decode(memory.slice(start, start + size))
      .split("\n")
      .slice(0, -1);
  const [left, right] = [linesAt(before, beforeSize), linesAt(after, afterSize)];
  // Long texts with little in common would take minutes, and count as changed throughout.
  const changes = diffArrays(left, right, { maxEditLength: 2000 }) ?? [
    { removed: true, added: false, count: left.length },
    { removed: false, added: true, count: right.length },
  ];
  let [leftMark, rightMark] = [deleted, added];
  for (const change of changes) {
    if (change.removed) memory.fill(1, leftMark, leftMark + change.count);
    if (change.added) memory.fill(1, rightMark, rightMark + change.count);
    if (!change.added) leftMark += change.count;
    if (!change.removed) rightMark += change.count;
  }
}
