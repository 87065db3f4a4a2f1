// Runs the job after every change, and keeps the answers.
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type { Answer, Request, State } from "../engine/api.ts";
import { call, cancel, isSuperseded, Refused } from "../engine/client.ts";
import { Offsets } from "../engine/offsets.ts";
import { readFile, type FileHandle } from "./files.ts";
import { job, position, wholeText, work, type Job } from "./job.ts";
import { language, t } from "./settings.ts";
import { tab } from "./view.ts";

/** An answer, with the job that it answers and the text that its ranges count in. */
export interface Run {
  job: Job;
  source: Offsets;
  answer: Answer;
}

const maxRows = 10_000;

/** Past this much data a run keeps no trace for the player. */
const maxTracedBytes = 1 << 20;

export const latest = signal<Run>();
const lastGood = signal<Run>();

/** The language that the engine took the job for or, until it has answered, the one that the job names. */
export const programLanguage = computed(() => {
  const [run, named] = [latest.value, job.value.language];
  return run?.job.language === named ? (run?.answer.language ?? named) : (named ?? run?.answer.language);
});

/** Why the newest run has no answer. */
export const failure = signal<unknown>();

/** When the run in progress began. */
export const busySince = signal<number>();

/** Holds back a job that may have crashed the tab, until the user lets it go. */
export const held = signal(false);

/** A run is not worth a progress bar, nor its predecessor's answer worth marking as old, until it has taken this long. */
export const patience = 500;

const behind = computed(() => latest.value !== undefined && latest.value.job !== job.value);
const waitedLong = signal(false);

/** Whether `latest` answers an earlier job, and the present one's answer is slow to come or is not coming. */
export const outdated = computed(() => behind.value && (waitedLong.value || failure.value !== undefined));

const hasRows = ({ outcome, rowCount, trace }: Answer) => outcome === "ran" || (rowCount > 0 && trace !== undefined);

/** The run whose rows are on show: while the program is broken, the last good one. */
export const shown = computed(() => (latest.value && hasRows(latest.value.answer) ? latest.value : lastGood.value));

export const stale = computed(() => shown.value !== undefined && (shown.value !== latest.value || outdated.value));

async function bytesOf(file: FileHandle): Promise<Uint8Array> {
  const bytes = await readFile(file);
  if (bytes) return bytes;
  throw new Refused(
    t(`This browser no longer holds ${file.name}. Pick the file again.`, `浏览器中已没有 ${file.name}，请重新选择该文件。`),
  );
}

/** Processing time starts at the minute of the visit and stays there, so that one edit changes one thing. */
const clock = Date.now() - (Date.now() % 60_000);

/** A job as the engine takes it: the request, and the files that go beside it. */
function requestFor(source: Job): { request: Request; files: FileHandle[] } {
  const files: FileHandle[] = [];
  const streams = source.streams?.map(({ file, ...stream }) => (file ? { ...stream, attachment: files.push(file) } : stream));
  return { request: { ...source, streams, options: { clock, ...source.options }, locale: language.peek() }, files };
}

export async function prepare(source: Job): Promise<{ request: Request; data: Uint8Array[] }> {
  const { request, files } = requestFor(source);
  return { request, data: await Promise.all(files.map(bytesOf)) };
}

/** The job as a link holds it, with files turned into text. */
export async function portableState(): Promise<State> {
  const { streams = [], ...rest } = job.peek();
  const texts = streams.map(async ({ file, ...stream }) =>
    file ? { ...stream, text: new TextDecoder().decode(await bytesOf(file)) } : stream,
  );
  // A link names its release and its clock, so that it shows the same rows on another day.
  return {
    ...rest,
    options: { clock, ...rest.options },
    release: rest.release ?? latest.peek()?.answer.release,
    streams: await Promise.all(texts),
    position: position.peek(),
    view: tab.peek() === "result" ? undefined : tab.peek(),
  };
}

/**
 * Fixes and the check against other releases cost further runs, so a quick answer without them comes first where it can:
 * when it takes nothing off the page that the full one would bring back, or when the full one takes longer than this.
 */
const hurryMilliseconds = 50;
const pauseInTyping = 150;

const problemsOnShow = () => latest.peek()?.answer.diagnostics ?? [];

const keepsProblems = ({ outcome, diagnostics }: Answer) =>
  outcome === "ran" && problemsOnShow().every(({ code }) => diagnostics?.some((kept) => kept.code === code));

let newest = 0;
let slow = false;

export function publish(source: Job, answer: Answer): void {
  batch(() => {
    latest.value = { job: source, source: new Offsets(wholeText(source)), answer };
    if (hasRows(answer)) lastGood.value = latest.value;
    failure.value = undefined;
  });
}

export async function runNow(): Promise<void> {
  const source = job.peek();
  const ticket = ++newest;
  const wanted = () => ticket === newest;
  busySince.value = Date.now();
  try {
    const { request, files } = requestFor(source);
    // Without files nothing is awaited, so the engine is at work before the page redraws.
    const data = files.length > 0 ? await Promise.all(files.map(bytesOf)) : [];
    const large = (source.streams ?? []).reduce((sum, { file, text }) => sum + (file?.size ?? text.length), 0) > maxTracedBytes;
    const hurried = large || slow;
    let published = false;
    // Views ask about a published answer in the lanes beneath "run". The fuller answer to the same job must not end those calls.
    const ask = (skipFixes: boolean) =>
      call(
        "run",
        { ...request, maxRows, maxLate: maxRows, detail: true, trace: !large, skipFixes },
        data,
        published ? "run/fixes" : "run",
      );
    if (wanted() && (hurried || problemsOnShow().every(({ fixes }) => !fixes?.length))) {
      const quick = await ask(true);
      published = wanted() && (hurried || keepsProblems(quick));
      if (published) {
        publish(source, quick);
        if (large && quick.outcome === "ran") return;
        if (!hurried) busySince.value = undefined;
        await new Promise((resume) => setTimeout(resume, pauseInTyping));
      }
    }
    if (!wanted()) return;
    const began = performance.now();
    const answer = await ask(false);
    slow = performance.now() - began > hurryMilliseconds;
    const addsNothing = published && JSON.stringify(answer.diagnostics ?? []) === JSON.stringify(problemsOnShow());
    if (wanted() && !addsNothing) publish(source, answer);
  } catch (error) {
    if (!isSuperseded(error) && wanted()) failure.value = error;
  } finally {
    if (wanted()) busySince.value = undefined;
  }
}

export const cancelRun = (): void => cancel("run");

export function startRunning(): void {
  work.subscribe(() => {
    slow = false;
    latest.value = lastGood.value = failure.value = undefined;
  });
  effect(() => {
    waitedLong.value = false;
    if (!behind.value) return undefined;
    const timer = setTimeout(() => (waitedLong.value = true), patience);
    return () => clearTimeout(timer);
  });
  const inputs = computed(() => ({ job: job.value, language: language.value, held: held.value }));
  effect(() => {
    if (!inputs.value.held) untracked(() => void runNow());
  });
}
