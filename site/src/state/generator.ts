// Feeds a stream with records that the engine makes up, for as long as it is switched on.
import { effect, signal } from "@preact/signals";
import type { Feed } from "../engine/api.ts";
import { call } from "../engine/client.ts";
import { describeFailure } from "../engine/failures.ts";
import { feed, inOneStep, job, travelledFrom, work, type Job } from "./job.ts";
import { ended, inTurn, refusal } from "./live.ts";
import { busySince, latest, prepare } from "./run.ts";

export const generator = signal({ rate: 2, keys: 3, disorder: 0 });

/** The stream that the generator feeds, while it is on. */
export const generating = signal<string>();

/** Asks for the records that could come next. */
export async function generate(source: Job, stream: string, count: number, lane?: string): Promise<Feed> {
  const { request, data } = await prepare(source);
  const { keys, disorder } = generator.peek();
  return call("feed", { request, generate: { stream, count, keys, disorder } }, data, lane);
}

const stop = () => (generating.value = undefined);
work.subscribe(stop);
travelledFrom.subscribe(stop);
ended.subscribe(stop);

effect(() => {
  const stream = generating.value;
  if (stream === undefined) return undefined;
  // One Undo takes back all that the generator sent in one go.
  const step = {};
  let [due, asking, on] = [1, false, true];
  const feedNext = async (count: number) => {
    const source = job.peek();
    const stillWanted = () => on && job.peek() === source;
    try {
      const { events } = await generate(source, stream, count);
      if (stillWanted()) inOneStep(() => feed(...(events ?? [])), step);
    } catch (error) {
      if (stillWanted()) {
        stop();
        refusal.value = describeFailure(error);
      }
    }
    asking = false;
  };
  let started = false;
  const timer = setInterval(() => {
    // Records fall due in tenths of a second, and wait for the engine rather than pile up behind it.
    due = Math.min(due + generator.value.rate / 10, generator.value.rate + 1);
    // A program that is broken for a moment, as it is typed, only makes the generator wait.
    const broken = started && latest.value?.answer.outcome !== "ran";
    if (due < 1 || asking || broken || busySince.value !== undefined) return;
    const count = Math.floor(due);
    asking = started = true;
    due -= count;
    void inTurn(() => feedNext(count));
  }, 100);
  return () => {
    on = false;
    clearInterval(timer);
  };
});
