// Live input. The engine tries each input before it becomes part of the job.
import { computed, signal } from "@preact/signals";
import type { Event } from "../engine/api.ts";
import { call } from "../engine/client.ts";
import { describeFailure } from "../engine/failures.ts";
import { edit, feed, job, opened } from "./job.ts";
import { prepare } from "./run.ts";

/** Why the last input was not taken. */
export const refusal = signal<string>();

job.subscribe(() => (refusal.value = undefined));

const isEnd = ({ kind }: Event) => kind === "end";

/** A stream ends with an input that says so, or by the switch that ends it after the last input. */
export const ended = computed(() => {
  const { events = [], options } = job.value;
  return events.some(isEnd) || (events.length > 0 && !options?.staysOpen);
});

async function checkAndFeed(event: Event, openedThen: number): Promise<boolean> {
  if (opened.peek() !== openedThen) return false;
  const source = job.peek();
  try {
    const { request, data } = await prepare(source);
    await call("feed", { request, events: [event] }, data);
  } catch (error) {
    refusal.value = describeFailure(error);
    return false;
  }
  if (job.peek() !== source) return checkAndFeed(event, openedThen);
  feed(event);
  return true;
}

let queue: Promise<unknown> = Promise.resolve();

/** Runs a task after those before it, so that inputs arrive in the order in which they were sent. */
export function inTurn<T>(task: () => Promise<T>): Promise<T> {
  const done = queue.then(task, task);
  queue = done;
  return done;
}

/** Sends an input, and resolves to whether the job took it. */
export function send(event: Event): Promise<boolean> {
  const openedThen = opened.peek();
  return inTurn(() => checkAndFeed(event, openedThen));
}

export const removeInput = (index: number): void => edit({ events: job.value.events?.filter((_, other) => other !== index) });

export const clearInputs = (): void => edit({ events: undefined });

export function reopen(): void {
  const { events, options } = job.value;
  edit({ events: events?.filter((event) => !isEnd(event)), options: { ...options, staysOpen: true } });
}
