// What the user is looking at and pointing to. None of it changes the job.
import { signal } from "@preact/signals";
import type { Change, Range } from "../engine/api.ts";
import { job, opened, travelledFrom, type Job } from "./job.ts";

const tabs = ["result", "time", "steps", "console", "releases", "convert"] as const;
export type Tab = (typeof tabs)[number];
export const tab = signal<Tab>("result");

export const tabNamed = (name: string | undefined): Tab => tabs.find((known) => known === name) ?? "result";

export const dialog = signal<"gallery" | "drafts" | "share" | "lookup">();

/** The stack trace in the look-up dialog. */
export const stackTrace = signal("");

export function lookUp(trace: string): void {
  stackTrace.value = trace;
  dialog.value = "lookup";
}

/** The added file in the editor; undefined for the program. */
export const openFile = signal<string>();

/** The editor's cursor, and the place in the code under the mouse, as the engine's offsets. */
export const cursor = signal<number>();
export const pointer = signal<number>();

/** The code that the diagram, or another view, points at. */
export const spotlight = signal<Range>();

/** Code to select and scroll to. Each assignment is one request. */
export const reveal = signal<{ range: Range }>();

/** Set when a program arrives whole, until its editor has scrolled to the part that matters. */
export const justArrived = signal(false);

/** An output row to trace back, or a record to follow forward. */
export const traced = signal<{ row: Change & { from?: number[] } } | { tick: number }>();

/** A message about the page itself, such as a link that cannot be opened. */
export const notice = signal<string>();

export const embedded = signal(false);

/** An embed may leave panes out. */
export const panes = signal(["streams", "program", "result"]);

/** An embed may forbid editing. */
export const readOnly = signal(false);

opened.subscribe(() => {
  openFile.value = cursor.value = pointer.value = spotlight.value = traced.value = undefined;
  justArrived.value = true;
});

const textOf = ({ program, files }: Job, name?: string) =>
  name === undefined ? program : files?.find((file) => file.name === name)?.text;

/** Brings a file that differs from `before` into the editor, unless the one on show does. */
export function showChangedFile(before: Job): void {
  const after = job.peek();
  const names = [openFile.peek(), undefined, ...(after.files ?? []).map(({ name }) => name)];
  const changed = names.filter((name) => textOf(after, name) !== textOf(before, name));
  if (changed.length > 0) openFile.value = changed[0];
}

travelledFrom.subscribe((before) => before && showChangedFile(before));

/** The handlers of an element that lights up its code while it is hovered or focused. */
export function pointsAt(range: Range) {
  const enter = () => (spotlight.value = range);
  const leave = () => (spotlight.value = undefined);
  return { onMouseEnter: enter, onFocus: enter, onMouseLeave: leave, onBlur: leave };
}
