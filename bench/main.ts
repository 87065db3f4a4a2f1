// Measures each speed target beside its peers, checks that all give the same result, and prints a Markdown table.
// Run it with "make bench". An argument such as "rows,scale" picks parts.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { cpus, totalmem } from "node:os";
import type { Page } from "playwright-core";
import type { EngineName, Measure } from "./browser/engines.ts";
import { edit, paint } from "./edit.ts";
import { coldRuns, hasFlink, smallJob } from "./flink.ts";
import { anHour, exposeEngineMemory } from "./hour.ts";
import { brotli, servedQuality } from "./host.ts";
import { against, expectSame, kilobytes, type Line, median, megabytes, ms, tableHead, tableRow } from "./report.ts";
import { testCases } from "./test-cases.ts";
import { browser, host, visit } from "./visit.ts";

declare const measure: Measure;

async function* rows(): AsyncGenerator<Line> {
  const run = (engine: EngineName, runs: number) =>
    visit("/engines.html", (page) => page.evaluate((asked) => measure.rows(asked), { engine, runs }));
  // The two fastest take turns, so that a slow spell of the machine falls on both.
  const turns = ["tableplay", "DuckDB-WASM"] as const;
  const times = new Map<EngineName, number[]>();
  let expected: string | undefined;
  for (const engine of [...turns, ...turns, ...turns, "alasql", "sql.js"] as const) {
    const measured = await run(engine, engine === "alasql" || engine === "sql.js" ? 3 : 7);
    expectSame(`${engine}'s table`, (expected ??= measured.table), measured.table);
    times.set(engine, [...(times.get(engine) ?? []), ...measured.times]);
  }
  const ours = median(times.get("tableplay") ?? []);
  const peers = [...times].slice(1).map(([engine, all]) => [engine, median(all)] as const);
  yield {
    work: "a million CSV rows, filter and group-by",
    ours: ms(ours),
    beside: peers.map(([engine, time]) => `${engine} ${ms(time)}`).join(", "),
    target: "no slower than the fastest",
    met: peers.every(([, time]) => ours <= time),
  };
}

/** The time from the start of navigation until the page holds an element. */
function timeToShow(path: string, selector: string): Promise<number> {
  const watch = (wanted: string) =>
    new MutationObserver((_, observer) => {
      if (!document.querySelector(wanted)) return;
      document.documentElement.dataset.shownAt = String(performance.now());
      observer.disconnect();
    }).observe(document, { childList: true, subtree: true });
  const read = async (page: Page) => Number(await page.locator("html[data-shown-at]").getAttribute("data-shown-at"));
  return visit(path, read, (page) => page.addInitScript(watch, selector));
}

async function* start(): AsyncGenerator<Line> {
  // The first example's answer comes with the page, so another is timed too, which the engine must compute.
  const both = async () => ({
    opening: await timeToShow("/site/", ".verdict .badge"),
    ours: await timeToShow("/site/#example=by-name", ".verdict .badge"),
    duckdb: await timeToShow("/duckdb.html", "output"),
  });
  await both(); // so that the host has compressed every file
  for (const [link, megabits] of [["loopback", Infinity], ["20 Mbit/s", 20]] as const) {
    host.megabits = megabits;
    const visits = [await both(), await both(), await both()];
    const [ours, duckdb] = [median(visits.map((v) => v.ours)), median(visits.map((v) => v.duckdb))];
    const beside = `DuckDB-WASM ${ms(duckdb)}`;
    yield { work: `page opened to first result, ${link}`, ours: ms(ours), beside, target: "at most half", met: ours <= duckdb / 2 };
    const [work, opening] = ["the same, to the first example's built-in answer", median(visits.map((v) => v.opening))];
    yield { work, ours: ms(opening), beside, target: "at most half", met: opening <= duckdb / 2 };
  }
  host.megabits = Infinity;
}

async function* command(): AsyncGenerator<Line> {
  // A shell starts the runs, since forking this large process takes longer than a run does.
  const [run, runs] = [`../bin/tableplay run --flink 2.2 ${smallJob}`, 50];
  const output = execFileSync("sh", ["-c", run], { encoding: "utf8" });
  const times = Array.from({ length: 5 }, () => {
    const began = performance.now();
    execFileSync("sh", ["-c", `for i in $(seq ${runs}); do ${run}; done`], { stdio: "ignore" });
    return (performance.now() - began) / runs;
  });
  const flink = hasFlink() ? coldRuns(2) : undefined;
  if (flink) expectSame("Flink's output", output, flink.output);
  yield against("`tableplay run`, a small job", median(times), flink && median(flink.times), "cold Flink", 500);
}

async function* size(): AsyncGenerator<Line> {
  const compressed = (file: string) => brotli(readFileSync(file), 11).length;
  const assets = readdirSync("../site/dist/assets").filter((file) => /\.(js|css)$/.test(file));
  const [engine, embed] = [compressed("../bin/engine.wasm"), compressed("../site/dist/embed.js")];
  const page = assets.reduce((sum, file) => sum + compressed(`../site/dist/assets/${file}`), 0);
  const beside = `DuckDB-WASM ${megabytes(host.body("/duckdb/duckdb-eh.wasm")?.length ?? NaN)} at quality ${servedQuality}`;
  yield { work: "download, the engine", ours: megabytes(engine), beside, target: "2.4 MB", met: engine <= 2.4e6 };
  yield { work: "download, scripts and styles", ours: kilobytes(page), beside: "", target: "250 KB", met: page <= 250e3 };
  yield { work: "download, the embed script", ours: kilobytes(embed), beside: "", target: "10 KB", met: embed <= 10e3 };
}

const scaled = {
  "group-by": "SELECT buyer, COUNT(*), SUM(amount) FROM orders GROUP BY buyer",
  window: `SELECT buyer, window_end, SUM(amount) FROM TABLE(TUMBLE(TABLE timed, DESCRIPTOR(rt), INTERVAL '10' SECOND))
    GROUP BY buyer, window_start, window_end`,
  join: "SELECT buyer, city, amount FROM orders JOIN people ON buyer = name",
  "Top-N": `SELECT * FROM (SELECT buyer, amount, ROW_NUMBER() OVER (PARTITION BY buyer ORDER BY amount DESC) AS place
    FROM orders) WHERE place <= 3`,
};

async function* scale(): AsyncGenerator<Line> {
  for (const [name, sql] of Object.entries(scaled)) {
    const { small, large, memoryBytes } = await visit("/engines.html", (page) => page.evaluate((q) => measure.scale(q), sql));
    yield {
      work: `a million rows, ${name}`,
      ours: `${ms(large)}, ${megabytes(memoryBytes)}`,
      beside: `100,000 rows ${ms(small)}, ${(large / small).toFixed(1)} times`,
      target: "12 times, 400 MB",
      met: large <= 12 * small && memoryBytes <= 400e6,
    };
  }
}

async function* hour(): AsyncGenerator<Line> {
  const open = (example: string, use: (page: Page) => Promise<Line[]>) => visit(`/site/#example=${example}`, use, exposeEngineMemory);
  yield* await open("by-name", (edited) => open("late", (fed) => anHour(edited, fed)));
}

const parts = { rows, start, edit, paint, process: command, cases: testCases, size, scale, hour };
const picked = process.argv[2]?.split(",") ?? Object.keys(parts).filter((name) => name !== "hour");
try {
  const machine = `${cpus().length} cores of ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GB`;
  console.log(`${machine}, Chromium ${browser.version()}.\n\n${tableHead}`);
  for (const [name, part] of Object.entries(parts)) {
    if (picked.includes(name)) for await (const line of part()) console.log(tableRow(line));
  }
} finally {
  await browser.close();
  host.stop();
}
