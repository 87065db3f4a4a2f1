// What the user has written: the program, its data and its switches. Every change goes through `edit` or `open`,
// and every `edit` can be undone.
import { batch, computed, signal } from "@preact/signals";
import type { Event, Fix, Options, State, StreamInput } from "../engine/api.ts";
import type { Offsets } from "../engine/offsets.ts";
import type { FileHandle } from "./files.ts";
import { History } from "./history.ts";

/** A stream's data: its text, or a file in place of the text. */
export type Sample = StreamInput & { file?: FileHandle };

export type Job = Omit<State, "streams" | "position" | "view"> & { streams?: Sample[] };

export const job = signal<Job>({ program: "" });

/** Counts the jobs opened, so that views can tell another job from an edit of the same one. */
export const opened = signal(0);

/** Whether the job has changed since it was opened. */
export const edited = signal(false);

/** Whether the user chose the release, rather than an example or a link. */
export const releasePicked = signal(false);

/** The number of ticks that the player has played; undefined at the end. */
export const position = signal<number>();

/** Stands for one piece of work, which has a draft of its own. Another program in place of the whole text begins a new one. */
export const work = signal<object>({});

/** The job that Undo or Redo last left, so that views can show what changed. */
export const travelledFrom = signal<Job>();

const snapshot = () => ({ job: job.peek(), releasePicked: releasePicked.peek(), work: work.peek() });
const history = new History<ReturnType<typeof snapshot>>();

export const canUndo = computed(() => history.past.value.length > 0);
export const canRedo = computed(() => history.future.value.length > 0);

/** Every job that Undo or Redo can bring back. */
export const recoverable = computed(() => [...history.past.value, ...history.future.value].map((state) => state.job));

const withPlainLineEnds = (text: string) => text.replace(/\r\n?/g, "\n");

export function open({ position: played, ...next }: Job & Pick<State, "position">): void {
  batch(() => {
    // The editor holds "\n" alone, and the engine's ranges must fit what the editor holds.
    const files = next.files?.map((file) => ({ ...file, text: withPlainLineEnds(file.text) }));
    job.value = { ...next, program: withPlainLineEnds(next.program), files };
    position.value = played;
    edited.value = releasePicked.value = false;
    opened.value++;
    work.value = {};
    history.clear();
  });
}

let currentStep: object | undefined;

/** Makes edits that one Undo takes back together. Pass the same `step` again to add to it, as a burst of typing does. */
export function inOneStep(makeEdits: () => void, step: object = {}): void {
  const outer = currentStep;
  currentStep ??= step;
  try {
    batch(makeEdits);
  } finally {
    currentStep = outer;
  }
}

export function edit(change: Partial<Job>): void {
  const before = job.peek();
  const differs = Object.entries(change).some(([key, value]) => before[key as keyof Job] !== value);
  batch(() => {
    if (differs) history.record(snapshot(), currentStep ?? {});
    job.value = { ...before, ...change };
    position.value = undefined;
    edited.value = true;
  });
}

/** Makes an edit that begins another piece of work, so that the draft of the one before stays as it is. */
export function beginWork(change: Partial<Job>): void {
  inOneStep(() => {
    history.record(snapshot(), currentStep ?? {});
    edit(change);
    work.value = {};
  });
}

function travel(side: "past" | "future"): void {
  batch(() => {
    const reached = history.travel(side, snapshot());
    if (!reached) return;
    travelledFrom.value = job.peek();
    job.value = reached.job;
    releasePicked.value = reached.releasePicked;
    work.value = reached.work;
    position.value = undefined;
  });
}

export const undo = (): void => travel("past");
export const redo = (): void => travel("future");

export function pickRelease(release: string): void {
  edit({ release });
  releasePicked.value = true;
}

function upsert<T extends { name: string }>(items: T[] = [], item: T): T[] {
  return items.some(({ name }) => name === item.name)
    ? items.map((old) => (old.name === item.name ? item : old))
    : [...items, item];
}

export const setSample = (sample: Sample): void => edit({ streams: upsert(job.value.streams, sample) });

export const removeSample = (name: string): void =>
  edit({ streams: job.value.streams?.filter((sample) => sample.name !== name) });

export const setFile = (name: string, text: string): void =>
  edit({ files: upsert(job.value.files, { name, text: withPlainLineEnds(text) }) });

export const removeFile = (name: string): void => edit({ files: job.value.files?.filter((file) => file.name !== name) });

export const setOptions = (change: Options): void => edit({ options: { ...job.value.options, ...change } });

/** The jobs that differ from the one before by live input. */
export const fedJobs = new WeakSet<Job>();

/** The first live input leaves the stream open: a final watermark after each one would fire every window at once. */
export function feed(...events: Event[]): void {
  const { events: sent = [], options } = job.value;
  batch(() => {
    edit({
      events: [...sent, ...events],
      options: sent.length > 0 ? options : { ...options, staysOpen: true },
    });
    fedJobs.add(job.value);
  });
}

/** The program and its added files as one text, which is how the engine's ranges count. */
export const wholeText = ({ program, files = [] }: Job): string => [program, ...files.map((file) => file.text)].join("\n");

/** Makes a fix's edits, unless the text has changed since the engine proposed them for `source`. */
export function applyFix(fix: Fix, source: Offsets): void {
  if (source.text !== wholeText(job.value)) return;
  const edits = (fix.edits ?? [])
    .map(({ range, text }) => ({ ...source.span(range), text }))
    .sort((a, b) => a.from - b.from || a.to - b.to);
  let start = 0;
  const mend = (text: string) => {
    const base = start;
    start += text.length + 1;
    return edits
      .filter(({ from }) => from >= base && from < start)
      .reduceRight((result, change) => result.slice(0, change.from - base) + change.text + result.slice(change.to - base), text);
  };
  const program = mend(job.value.program);
  const files = job.value.files?.map((file) => ({ ...file, text: mend(file.text) }));
  const { release, options } = job.value;
  edit({ program, files, release: fix.release ?? release, options: fix.mode ? { ...options, mode: fix.mode } : options });
}
