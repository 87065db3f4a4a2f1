// The player scrubs the trace of the run on show. It never calls the engine.
import { computed, effect, signal } from "@preact/signals";
import type { Change, Emission } from "../engine/api.ts";
import { fedJobs, job, position } from "./job.ts";
import { shown } from "./run.ts";
import { traced } from "./view.ts";

/** A row of a changelog, with the tick that emitted it where there is a trace. */
export type TracedChange = Change & Pick<Emission, "from"> & { tick?: number };

export const playing = signal(false);
export const speed = signal(1);

/** How long a tick lasts at normal speed, in milliseconds. */
export const tickMilliseconds = 1100;

export const ticks = computed(() => shown.value?.answer.trace?.ticks ?? []);
export const played = computed(() => Math.min(position.value ?? Infinity, ticks.value.length));

/** Whether the player rests at the end of a run that went on beyond its ticks, or that kept none. */
export const beyondTrace = computed(
  () => position.value === undefined && (shown.value?.answer.trace?.cut ?? !shown.value?.answer.trace),
);

/** The number of the tick just played or just fed live. Undefined while the player rests at the end. */
export const currentIndex = computed(() => {
  if (position.value !== undefined) return played.value - 1;
  const live = shown.value && fedJobs.has(shown.value.job) && !shown.value.answer.trace?.cut;
  return live ? ticks.value.findLastIndex(({ kind }) => kind !== "end") : undefined;
});

export const currentTick = computed(() => ticks.value[currentIndex.value ?? -1]);

export function seek(count: number): void {
  playing.value = false;
  position.value = count > ticks.value.length ? undefined : Math.max(0, count);
}

export function togglePlaying(): void {
  if (!playing.value && played.value === ticks.value.length) position.value = 1;
  playing.value = !playing.value;
}

/** What a step has emitted in the ticks played. */
export function emittedBy(step: number): TracedChange[] {
  return ticks.value
    .slice(0, played.value)
    .flatMap(({ emissions = [] }, tick) =>
      emissions.filter((emission) => emission.step === step).map((emission) => ({ ...emission, tick })),
    );
}

export const changelog = computed((): TracedChange[] => {
  const answer = shown.value?.answer;
  const soFar = emittedBy((answer?.steps?.length ?? 0) - 1);
  // A job that failed lists no rows, but its trace has those that came before the failure.
  if (answer?.trace && (position.value !== undefined || !answer.rows)) return soFar;
  return (answer?.rows ?? []).map((row, index) => ({ ...row, from: soFar[index]?.from, tick: soFar[index]?.tick }));
});

export const isRetraction = ({ kind }: Change): boolean => kind.startsWith("-");

/** A row of the table, with the tick that withdrew it if one did. */
type TableRow = TracedChange & { withdrawn?: number };

/** Folds a changelog into a table. An update lands beneath the row that it replaces, so that the table does not shuffle. */
function fold(changes: TracedChange[]): TableRow[] {
  const places: TableRow[][] = [];
  const live = new Map<string, TableRow[][]>();
  let vacated: TableRow[] | undefined;
  for (const change of changes) {
    const key = JSON.stringify(change.values);
    const equal = live.get(key) ?? [];
    live.set(key, equal);
    if (isRetraction(change)) {
      vacated = equal.pop();
      const row = vacated?.at(-1);
      if (row) row.withdrawn = change.tick ?? -1;
      continue;
    }
    const place = (change.kind === "+U" && vacated) || [];
    if (place.push({ ...change }) === 1) places.push(place);
    equal.push(place);
    vacated = undefined;
  }
  return places.flat();
}

/** The table after the ticks played, with the rows that the last of them withdrew. */
export const table = computed((): TableRow[] => {
  const answer = shown.value?.answer;
  const rows = fold(changelog.value);
  if (position.value !== undefined && answer?.trace)
    return rows.filter(({ withdrawn }) => withdrawn === undefined || withdrawn === played.value - 1);
  const left = rows.filter(({ withdrawn }) => withdrawn === undefined);
  const whole = answer?.rowCount === changelog.value.length && left.length === (answer.finalCount ?? 0);
  return whole || !answer?.final ? left : answer.final.map((values) => ({ kind: "+I", values }));
});

job.subscribe(() => {
  playing.value = false;
  traced.value = undefined;
});

effect(() => {
  if (!playing.value) return undefined;
  const next = played.value + 1;
  const timer = setTimeout(
    () => (next > ticks.value.length ? seek(next) : (position.value = next)),
    tickMilliseconds / speed.value,
  );
  return () => clearTimeout(timer);
});
