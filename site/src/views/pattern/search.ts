// Folds the ticks played into what each key's search for a pattern looks like now.
import type { Candidate, PatternRow, Tick } from "../../engine/api.ts";

export interface Search {
  key: string;
  rows: PatternRow[];
  /** The latest state of each candidate, by its first row. */
  candidates: Candidate[];
}

/** The searches of a step, and the key that changed last. */
export function searchesOf(ticks: Tick[], step: number): { searches: Search[]; latestKey: string | undefined } {
  const byKey = new Map<string, { rows: PatternRow[]; candidates: Map<number, Candidate> }>();
  let latestKey: string | undefined;
  const stateOf = (key = "") => {
    const state = byKey.get(key) ?? { rows: [], candidates: new Map<number, Candidate>() };
    byKey.set(key, state);
    latestKey = key;
    return state;
  };
  for (const { patternRows = [], candidates = [] } of ticks) {
    for (const row of patternRows) if (row.step === step) stateOf(row.key).rows.push(row);
    for (const candidate of candidates)
      if (candidate.step === step) stateOf(candidate.key).candidates.set(candidate.id, candidate);
  }
  const searches = Array.from(byKey, ([key, { rows, candidates }]) => ({
    key,
    rows,
    candidates: [...candidates.values()].sort((a, b) => a.first - b.first || a.id - b.id),
  }));
  return { searches, latestKey };
}

/** The variable of each row that a candidate has taken, from its first row on. */
export const variablesOf = ({ taken }: Candidate): string[] =>
  (taken ?? []).flatMap(({ variable, count }) => Array<string>(count).fill(variable));

export const lastRowOf = (candidate: Candidate): number => candidate.first + variablesOf(candidate).length - 1;
