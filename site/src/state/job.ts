// What the user has written: the program, its data and its switches. Every change goes through `edit` or `open`.
import { batch, signal } from "@preact/signals";
import type { Event, Fix, Options, State, StreamInput } from "../engine/api.ts";
import type { Offsets } from "../engine/offsets.ts";
import type { FileHandle } from "./files.ts";

/** A stream's data: its text, or a file in place of the text. */
export type Sample = StreamInput & { file?: FileHandle };

export type Job = Omit<State, "streams" | "position"> & { streams?: Sample[] };

export const job = signal<Job>({ program: "" });

/** Counts the jobs opened, so that views can tell another job from an edit of the same one. */
export const opened = signal(0);

/** Whether the job has changed since it was opened. */
export const edited = signal(false);

/** Whether the user chose the release, rather than an example or a link. */
export const releasePicked = signal(false);

/** The number of ticks that the player has played; undefined at the end. */
export const position = signal<number>();

const withPlainLineEnds = (text: string) => text.replace(/\r\n?/g, "\n");

export function open({ position: played, ...next }: Job & Pick<State, "position">): void {
  batch(() => {
    // The editor holds "\n" alone, and the engine's ranges must fit what the editor holds.
    const files = next.files?.map((file) => ({ ...file, text: withPlainLineEnds(file.text) }));
    job.value = { ...next, program: withPlainLineEnds(next.program), files };
    position.value = played;
    edited.value = releasePicked.value = false;
    opened.value++;
    settingsOfText.clear();
  });
}

export function edit(change: Partial<Job>): void {
  batch(() => {
    job.value = { ...job.value, ...change };
    position.value = undefined;
    edited.value = true;
  });
}

/** The release and the language that went with each text that a fix or a conversion replaced or wrote. */
const settingsOfText = new Map<string, Pick<Job, "release" | "language">>();
const maxRemembered = 40;

/** Replaces the program together with its release or language, in such a way that undo and redo bring those back too. */
export function rewrite(change: Partial<Job>): void {
  const [before, after] = [job.value, { ...job.value, ...change }];
  if (before.release !== after.release || before.language !== after.language)
    for (const { program, release, language } of [before, after]) settingsOfText.set(program, { release, language });
  for (const text of [...settingsOfText.keys()].slice(0, -maxRemembered)) settingsOfText.delete(text);
  edit(change);
}

/** Takes a change of the program from its editor. */
export const typeProgram = (program: string, undone: boolean): void =>
  edit({ program, ...(undone ? settingsOfText.get(program) : undefined) });

export function pickRelease(release: string): void {
  releasePicked.value = true;
  edit({ release });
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

/** Live input is replayed on every run, so only this much of it is kept. */
export const maxEvents = 500;

/** The jobs that differ from the one before by live input. */
export const fedJobs = new WeakSet<Job>();

/** The first live input leaves the stream open: a final watermark after each one would fire every window at once. */
export function feed(...events: Event[]): void {
  const { events: sent = [], options } = job.value;
  batch(() => {
    edit({
      events: [...sent, ...events].slice(-maxEvents),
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
  rewrite({ program, files, release: fix.release ?? job.value.release });
}
