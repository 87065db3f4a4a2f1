// Answers each line of standard input, a request, with a line from the engine's WebAssembly build.
// usage: node run-engine.mjs wasm_exec.js engine.wasm [NAME=VALUE...], the last for the environment of the engine
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { runInThisContext } from "node:vm";

const [runtime, engine, ...environment] = process.argv.slice(2);
runInThisContext(readFileSync(runtime, "utf8"));
globalThis.tableplayPack = (name) => readFileSync(join(dirname(engine), `${name}.json`), "utf8");
const go = new globalThis.Go();
go.env = Object.fromEntries(environment.map((setting) => setting.split(/=(.*)/)));
const { instance } = await WebAssembly.instantiate(readFileSync(engine), go.importObject);
void go.run(instance);
for await (const request of createInterface({ input: process.stdin })) {
  console.log(globalThis.tableplay("run", request));
}
