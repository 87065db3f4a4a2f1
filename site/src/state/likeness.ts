// Tells an edit of a program from another program.

/** The one replacement that turns a text into another. */
export function difference(before: string, after: string): { from: number; to: number; insert: string } {
  const shorter = Math.min(before.length, after.length);
  let from = 0;
  while (from < shorter && before[from] === after[from]) from++;
  let kept = 0;
  while (kept < shorter - from && before.at(-1 - kept) === after.at(-1 - kept)) kept++;
  return { from, to: before.length - kept, insert: after.slice(from, after.length - kept) };
}

const boilerplate = /^(import|package) |Environment|\bmain\(|\.execute\(|^\W*$/;

/** A program's lines, without their indentation and without those that nearly every job has. */
export const tellingLines = (program: string): string[] =>
  program
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => !boilerplate.test(line));

/** The share of their lines that two programs have in common, from 0 to 1. */
export function likeness(a: string, b: string): number {
  const [first, second] = [new Set(tellingLines(a)), new Set(tellingLines(b))];
  return [...first].filter((line) => second.has(line)).length / Math.max(first.size, second.size, 1);
}

export const areAlike = (a: string, b: string): boolean => likeness(a, b) >= 0.5;

/** Whether a program is too short for its loss to matter. */
export const isScrap = (program: string): boolean => program.trim().length < 20;

/** Whether one change took away most of a program, and put nothing like it there. */
export function isReplaced(before: string, after: string): boolean {
  const { from, to } = difference(before, after);
  return !isScrap(before) && to - from > before.length / 2 && !areAlike(before, after);
}
