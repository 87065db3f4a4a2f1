// From an edit to its answer beside a warm Flink, and to its paint.
import { readFileSync } from "node:fs";
import type { Answer } from "../site/src/engine/api.ts";
import type { Measure } from "./browser/engines.ts";
import { hasFlink, pastedFile, warmRuns, warmTwins, type TimedRecord } from "./flink.ts";
import { gallery, pageRequest, type Example } from "./gallery.ts";
import { against, expectSame, type Line, median, ms, percentile } from "./report.ts";
import { visit } from "./visit.ts";

declare const measure: Measure;

const frameMilliseconds = 1000 / 60;
const slowEnd = (times: number[]) => percentile(times, 0.95);

/** As much of a result as both engines must give alike. The tests of the gallery compare more. */
function gist({ schema, rows, error }: Pick<Answer, "schema" | "rows" | "error">, compare: string): string {
  if (error) return `${error.stage} ${error.class ?? ""}`;
  const changes = (rows ?? []).map(({ kind, values }) => ({ sign: kind.startsWith("+") ? 1 : -1, row: JSON.stringify(values) }));
  const net = new Map<string, number>();
  for (const { sign, row } of changes) net.set(row, (net.get(row) ?? 0) + sign);
  const table = [...net].filter(([, count]) => count !== 0).map(String).toSorted();
  return JSON.stringify([schema?.map(({ name }) => name), { changelog: changes, final: table }[compare]]);
}

function twinsOf(examples: Example[]): TimedRecord[] {
  const versions = new Set(examples.map(({ flinkVersion }) => flinkVersion));
  const namesOn = (version: string) => examples.filter(({ flinkVersion }) => flinkVersion === version).map(({ name }) => name);
  return [...versions].flatMap((version) => warmTwins(version, namesOn(version)));
}

export async function* edit(): AsyncGenerator<Line> {
  const examples = gallery();
  const file = { program: readFileSync(pastedFile, "utf8"), release: "2.2", ...pageRequest };
  const asked = { requests: [file, ...examples.map(({ request }) => request)], edits: 100 };
  const [pasted, ...ours] = await visit("/engines.html", (page) => page.evaluate((a) => measure.edits(a), asked));

  const pairs = (hasFlink() ? twinsOf(examples) : []).map((twin) => {
    const { times = [], answer } = ours[examples.findIndex(({ name }) => name === twin.name)] ?? {};
    expectSame(`Flink's answer to ${twin.name}`, answer ? gist(answer, twin.compare) : "", gist(twin, twin.compare));
    return { name: twin.name, times, ours: slowEnd(times), flink: median(twin.times), refused: twin.error !== undefined };
  });
  // Beside Flink, only the examples that it ran too are counted.
  const counted = pairs.length > 0 ? pairs : ours;
  const all = slowEnd(counted.flatMap(({ times }) => times));
  const flinkAll = pairs.length > 0 ? slowEnd(pairs.map(({ flink }) => flink)) : undefined;
  yield against(`an edit to its answer, ${counted.length} examples, 95th percentile`, all, flinkAll, "warm Flink", 100);
  for (const [kind, refused] of [["run", false], ["are refused", true]] as const) {
    const group = pairs.filter((pair) => pair.refused === refused).toSorted((a, b) => a.flink / a.ours - b.flink / b.ours);
    const [least] = group;
    if (least) yield against(`the least lead of ${group.length} that ${kind}: ${least.name}`, least.ours, least.flink, "warm Flink", 100);
  }

  const [flink] = hasFlink() ? warmRuns([pastedFile]) : [];
  if (flink) expectSame("Flink's output", pasted?.answer.console ?? "", flink.output);
  yield against("an edit to its answer, a 200-line file", slowEnd(pasted?.times ?? []), flink && median(flink.times), "warm Flink", 50);
}

/** Types a letter, and times it until the frame after the table shows the longer word. */
function timeOneKey(word: string): Promise<number> {
  const began = performance.now();
  return new Promise((painted, fail) => {
    setTimeout(() => fail(new Error(`no table shows ${word}`)), 10_000);
    new MutationObserver((_, observer) => {
      if (![...document.querySelectorAll("table")].some((table) => table.textContent?.includes(word))) return;
      observer.disconnect();
      requestAnimationFrame(() => painted(performance.now() - began));
    }).observe(document, { childList: true, subtree: true, characterData: true });
    document.execCommand("insertText", false, word.slice(-1));
  });
}

/** Lengthens a word in one of the editors, which ends so many characters before the text does. */
function timesToPaint(editor: string, word: string, fromEnd: number): Promise<number[]> {
  return visit("/site/#example=select", async (page) => {
    await page.getByRole("cell", { name: "flink" }).first().waitFor();
    const text = page.getByRole("textbox", { name: editor, exact: true });
    await text.press("ControlOrMeta+End");
    for (let i = 0; i < fromEnd; i++) await text.press("ArrowLeft");
    const times: number[] = [];
    while (times.length < 40) {
      await page.waitForTimeout(100);
      times.push(await page.evaluate(timeOneKey, (word += "x")));
    }
    return times.slice(5);
  });
}

export async function* paint(): AsyncGenerator<Line> {
  for (const [what, editor, word, fromEnd] of [["program", "Program", "word", 4], ["data", "Data of stream", "flink", 2]] as const) {
    const time = median(await timesToPaint(editor, word, fromEnd));
    yield { work: `an edit of the ${what} to its paint`, ours: ms(time), beside: "", target: "one frame, 16.7 ms", met: time <= frameMilliseconds };
  }
}
