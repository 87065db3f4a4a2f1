// The measurements that are taken inside the browser. The benchmark calls them through the global `measure`.
import type { InitSqlJsStatic } from "sql.js";
import type { Request } from "../../site/src/engine/api.ts";
import { orders, people } from "./data.ts";
import { startDuckDB } from "./duckdb.ts";
import { query, startTableplay } from "./tableplay.ts";

declare const initSqlJs: InitSqlJsStatic;
declare const alasql: { promise(sql: string, parameters: unknown[]): Promise<unknown[][]> };

const totals = (from: string) => `buyer, COUNT(*) AS n, SUM(amount) AS spent FROM ${from} WHERE amount > 100 GROUP BY buyer`;

type Totals = (csv: string) => Promise<unknown[][]> | unknown[][];

/** Starts each engine, and returns its way from CSV text to the final table. */
const engines = {
  async tableplay(): Promise<Totals> {
    const engine = await startTableplay();
    return (csv) => query(engine, `SELECT ${totals("orders")}`, csv).final ?? [];
  },
  async "DuckDB-WASM"(): Promise<Totals> {
    const db = await startDuckDB();
    const connection = await db.connect();
    return async (csv) => {
      await db.registerFileText("orders.csv", csv);
      const table = await connection.query(`SELECT ${totals("read_csv('orders.csv')")}`);
      await db.dropFile("orders.csv");
      return table.toArray().map((row: Record<string, unknown>) => [row.buyer, row.n, row.spent]);
    };
  },
  async alasql(): Promise<Totals> {
    return (csv) => alasql.promise(`SELECT MATRIX ${totals("CSV(?, {headers: true})")}`, [csv]);
  },
  async "sql.js"(): Promise<Totals> {
    const { Database } = await initSqlJs({ locateFile: (file) => `/sql.js/${file}` });
    return (csv) => {
      const db = new Database().run("CREATE TABLE orders (buyer TEXT, amount INTEGER, ts INTEGER); BEGIN");
      const insert = db.prepare("INSERT INTO orders VALUES (?, ?, ?)");
      for (const line of csv.split("\n").slice(1, -1)) insert.run(line.split(","));
      const rows = db.exec(`COMMIT; SELECT ${totals("orders")}`)[0]?.values ?? [];
      db.close();
      return rows;
    };
  },
};

export type EngineName = keyof typeof engines;

async function timed<T>(work: () => T | Promise<T>): Promise<{ milliseconds: number; result: T }> {
  const began = performance.now();
  const result = await work();
  return { milliseconds: performance.now() - began, result };
}

const measure = {
  /** A million rows through a filter and a group-by, several times over. */
  async rows({ engine, runs }: { engine: EngineName; runs: number }) {
    const [work, csv] = [await engines[engine](), orders(1_000_000, 1000)];
    const times: number[] = [];
    let table = "";
    while (times.length < runs) {
      const { milliseconds, result } = await timed(() => work(csv));
      times.push(milliseconds);
      table = result.map((row) => row.map(String).join()).toSorted().join("\n");
    }
    return { times, table };
  },

  /** A query over 100,000 orders and then a million, by 10,000 buyers. */
  async scale(sql: string) {
    const engine = await startTableplay();
    const run = async (rows: number) => {
      const data = [orders(rows, 10_000), ...(sql.includes("people") ? [people(10_000)] : [])];
      return (await timed(() => query(engine, sql, ...data))).milliseconds;
    };
    await run(100_000);
    return { small: await run(100_000), large: await run(1_000_000), memoryBytes: engine.memoryBytes() };
  },

  /** Each program, edited again and again so that no answer can be reused. Returns the times, and its answer. */
  async edits({ requests, edits }: { requests: Request[]; edits: number }) {
    const engine = await startTableplay();
    const warmUp = 3;
    for (let round = 0; round < warmUp; round++) for (const request of requests) engine.run(request);
    return requests.map((request) => {
      const times = Array.from({ length: edits }, (_, edit) => {
        const began = performance.now();
        engine.run({ ...request, program: " ".repeat(edit + 1) + request.program });
        return performance.now() - began;
      });
      return { times, answer: engine.run(request) };
    });
  },
};

export type Measure = typeof measure;

Object.assign(globalThis, { measure });
