// A page that does nothing but start DuckDB-WASM and show the answer to its first query.
import { startDuckDB } from "./duckdb.ts";

const connection = await (await startDuckDB()).connect();
const table = await connection.query("SELECT 42");
document.body.append(Object.assign(document.createElement("output"), { textContent: String(table.getChildAt(0)?.get(0)) }));
