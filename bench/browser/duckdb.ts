import { AsyncDuckDB, VoidLogger } from "@duckdb/duckdb-wasm";

export async function startDuckDB(): Promise<AsyncDuckDB> {
  const db = new AsyncDuckDB(new VoidLogger(), new Worker("/duckdb/duckdb-browser-eh.worker.js"));
  await db.instantiate("/duckdb/duckdb-eh.wasm");
  return db;
}
