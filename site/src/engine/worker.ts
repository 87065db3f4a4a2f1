// Runs the Go engine off the page's thread. The page compiles the module once and hands it to each new worker.
import "../../../bin/wasm_exec.js";
import type { FromWorker, ToWorker } from "./protocol.ts";

declare const Go: new () => { importObject: WebAssembly.Imports; run(instance: WebAssembly.Instance): Promise<void> };
declare const tableplay: (method: string, request: string, ...data: Uint8Array[]) => string | undefined;

let started: Promise<void> | undefined;

async function start(module: WebAssembly.Module): Promise<void> {
  const go = new Go();
  void go.run(await WebAssembly.instantiate(module, go.importObject));
}

async function answer(message: ToWorker): Promise<void> {
  if ("start" in message) {
    started = start(message.start);
    return;
  }
  let reply: FromWorker;
  try {
    await started;
    const json = tableplay(message.call.method, message.call.request, ...message.call.data);
    reply = json === undefined ? { died: "the engine exited" } : { answer: json };
  } catch (error) {
    reply = { died: String(error) };
  }
  postMessage(reply);
}

addEventListener("message", (event: MessageEvent<ToWorker>) => void answer(event.data));
