// Asks the engine, while the site is built, for its answer to the example that the page opens on.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { runInThisContext } from "node:vm";
import type { Answer, Request, State } from "../src/engine/api.ts";
import { jobOf } from "../src/example.ts";
import { readArchive } from "../src/txtar.ts";

declare const Go: new () => { importObject: WebAssembly.Imports; run(instance: WebAssembly.Instance): Promise<void> };
declare const tableplay: (method: string, request: string) => string;

export interface Opening {
  job: State;
  answers: Record<"en" | "zh", Answer>;
}

const read = (path: string) => readFileSync(join(import.meta.dirname, path));

export async function opening(): Promise<Opening> {
  runInThisContext(read("../../bin/wasm_exec.js").toString());
  Object.assign(globalThis, { tableplayPack: (name: string) => read(`../../bin/${name}.json`).toString() });
  const go = new Go();
  void go.run((await WebAssembly.instantiate(read("../../bin/engine.wasm"), go.importObject)).instance);
  const job = jobOf(readArchive(read("../examples/1-fields/1-alias.txtar").toString()));
  const answer = (locale: string) =>
    JSON.parse(tableplay("run", JSON.stringify({ ...job, locale, detail: true, trace: true } satisfies Request))) as Answer;
  return { job, answers: { en: answer("en"), zh: answer("zh") } };
}
