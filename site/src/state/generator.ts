// Feeds a stream with made-up records for as long as it is switched on.
import { effect, signal } from "@preact/signals";
import type { StreamInfo } from "../engine/api.ts";
import { lookalikes } from "../lookalikes.ts";
import { feed, job, opened } from "./job.ts";
import { ticks } from "./player.ts";
import { busySince, latest } from "./run.ts";

export const generator = signal({ rate: 2, keys: 3, disorder: 0 });

/** The stream that the generator feeds, while it is on. */
export const generating = signal<string>();

/** The last record of a stream's sample as it could be typed again, with its event time. */
export function lastRecord(stream: StreamInfo): { text: string; timestamp?: number } {
  const { format } = stream.reading?.options ?? {};
  const records = ticks.peek().filter(({ kind, stream: name }) => kind === "record" && name === stream.name);
  const tick = records[(stream.reading?.records ?? 0) - 1] ?? records.at(-1);
  const sample = job.peek().streams?.find(({ name }) => name === stream.name)?.text ?? stream.text ?? "";
  const line = sample.trimEnd().split("\n").at(-1) ?? "";
  if (line && (format !== "json" || /^\{.*\}$/.test(line))) return { text: line, timestamp: tick?.timestamp };
  // The data is a file, or JSON that does not keep to one record a line.
  const values = tick?.emissions?.[0]?.values ?? stream.reading?.preview?.at(-1) ?? [];
  const members = (stream.fields ?? []).map(({ name }, index) => [name, values[index]]);
  return { text: format === "text" ? values.join("") : JSON.stringify(Object.fromEntries(members)), timestamp: tick?.timestamp };
}

/** How many seconds live input has already taken event time beyond the sample, so that a restart carries on from there. */
function elapsedAfter(timestamp = Infinity): number {
  return Math.ceil(ticks.peek().reduce((most, tick) => Math.max(most, (tick.timestamp ?? 0) - timestamp), 0) / 1000);
}

opened.subscribe(() => (generating.value = undefined));

effect(() => {
  const name = generating.value;
  const stream = latest.peek()?.answer.streams?.find((info) => info.name === name);
  if (!stream) return undefined;
  const { text, timestamp } = lastRecord(stream);
  const next = lookalikes(text, timestamp, elapsedAfter(timestamp));
  let due = 1;
  const timer = setInterval(() => {
    // Records fall due in tenths of a second, and wait for the engine rather than pile up behind it.
    due = Math.min(due + generator.value.rate / 10, generator.value.rate + 1);
    if (due < 1 || busySince.value !== undefined) return;
    feed(
      ...Array.from({ length: Math.floor(due) }, () => ({ kind: "record" as const, stream: name, text: next(generator.value) })),
    );
    due %= 1;
  }, 100);
  return () => clearInterval(timer);
});
