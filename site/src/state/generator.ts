// Makes up live records in the likeness of a stream's last sample record.
import { effect, signal } from "@preact/signals";
import type { StreamInfo } from "../engine/api.ts";
import { feed, opened } from "./job.ts";
import { ticks } from "./player.ts";
import { busySince, latest } from "./run.ts";

export const generator = signal({ rate: 2, keys: 3, disorder: 0 });

/** The stream that the generator feeds, while it is on. */
export const generating = signal<string>();

const keyNames = ["mia", "leo", "ana", "kai", "zoe", "ben", "ida", "max"];
const dateTime = /^\d{4}-\d\d-\d\d([ T])\d\d:\d\d:\d\d/;
const number = /^-?\d+(\.\d+)?$/;
const below = (bound: number) => Math.floor(Math.random() * bound);

/** Varies one value of the template. `shift` is how far event time has moved since the template, in seconds. */
function vary(value: string, isKey: boolean, timestamp: number | undefined, shift: number): string {
  const separator = dateTime.exec(value)?.[1];
  if (separator) {
    const moved = new Date(Date.parse(`${value.slice(0, 19).replace(" ", "T")}Z`) + shift * 1000);
    return moved.toISOString().slice(0, 19).replace("T", separator) + value.slice(19);
  }
  if (!number.test(value)) {
    const key = below(generator.value.keys);
    return isKey ? (keyNames[key] ?? `key${key + 1}`) : value;
  }
  const amount = Number(value);
  if (amount === timestamp || amount > 1e11) return String(amount + shift * 1000);
  if (amount * 1000 === timestamp || amount > 1e9) return String(amount + shift);
  return value.includes(".") ? (Math.random() * 2 * (amount || 1)).toFixed(1) : String(1 + below(Math.max(9, 2 * amount)));
}

/** Writes values as one record in the stream's own format. */
export function spell(stream: StreamInfo, values: string[]): string {
  const { format, delimiter, decimal } = stream.reading?.options ?? {};
  if (format === "text") return values.join("");
  if (format === "json") {
    const typed = (value: string, type: string) => (number.test(value) && !/string|char/i.test(type) ? Number(value) : value);
    return JSON.stringify(
      Object.fromEntries((stream.fields ?? []).map(({ name, type }, i) => [name, typed(values[i] ?? "", type)])),
    );
  }
  const local = values.map((value) => (decimal === "," && number.test(value) ? value.replace(".", ",") : value));
  const quoted = local.map((value) => (/[",;|\t\n]/.test(value) ? `"${value.replaceAll('"', '""')}"` : value));
  return quoted.join(delimiter === "tab" ? "\t" : delimiter || ",");
}

/** The stream's last record, with its event time. */
export function lastRecord(stream: StreamInfo): { values: string[]; timestamp?: number } {
  const tick = ticks.peek().findLast(({ kind, stream: name }) => kind === "record" && name === stream.name);
  const values = tick?.emissions?.[0]?.values ?? stream.reading?.preview?.at(-1) ?? [];
  return { values: values.map((value) => value ?? ""), timestamp: tick?.timestamp };
}

function recordsLike(stream: StreamInfo): () => string {
  const { values, timestamp } = lastRecord(stream);
  // A text line is cut at its separators, which are kept.
  const parts = stream.reading?.options.format === "text" ? values.join("").split(/([,;|\t]|(?<!-\d\d) )/) : values;
  const keyAt = parts.findIndex((part) => !number.test(part) && !dateTime.test(part) && /[\p{L}\d]/u.test(part));
  let seconds = 0;
  return () => {
    const shift = ++seconds - below(generator.value.disorder + 1);
    return spell(
      stream,
      parts.map((part, index) => vary(part, index === keyAt, timestamp, shift)),
    );
  };
}

opened.subscribe(() => (generating.value = undefined));

effect(() => {
  const name = generating.value;
  const stream = latest.peek()?.answer.streams?.find((info) => info.name === name);
  if (!stream) return undefined;
  const next = recordsLike(stream);
  let due = 1;
  const timer = setInterval(() => {
    // Records fall due in tenths of a second, and wait for the engine rather than pile up behind it.
    due = Math.min(due + generator.value.rate / 10, generator.value.rate + 1);
    if (due < 1 || busySince.value !== undefined) return;
    feed(...Array.from({ length: Math.floor(due) }, () => ({ kind: "record" as const, stream: name, text: next() })));
    due %= 1;
  }, 100);
  return () => clearInterval(timer);
});
