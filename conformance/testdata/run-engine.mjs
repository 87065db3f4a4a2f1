// Answers each line of standard input, a request, with a line from the engine's WebAssembly build.
// usage: node run-engine.mjs wasm_exec.js engine.wasm
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { runInThisContext } from "node:vm";

const [runtime, engine] = process.argv.slice(2);
runInThisContext(readFileSync(runtime, "utf8"));
const go = new globalThis.Go();
const { instance } = await WebAssembly.instantiate(readFileSync(engine), go.importObject);
void go.run(instance);
for await (const request of createInterface({ input: process.stdin })) {
  console.log(globalThis.tableplay("run", request));
}
