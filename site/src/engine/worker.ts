// Downloads and runs the Go engine, off the page's thread, which is busy drawing meanwhile.
import "../../../bin/wasm_exec.js";
import { downloadEngine } from "./download.ts";
import { downloadPack } from "./packs.ts";
import type { FromCall, FromDownload, ToWorker } from "./protocol.ts";

declare const Go: new () => { importObject: WebAssembly.Imports; run(instance: WebAssembly.Instance): Promise<void> };
declare const tableplay: (method: string, request: string, ...data: Uint8Array[]) => string | undefined;

Object.assign(globalThis, { tableplayPack: downloadPack });

let started: Promise<void> | undefined;

const report = (message: FromDownload) => postMessage(message);

async function download(): Promise<WebAssembly.Module | undefined> {
  try {
    const module = await downloadEngine((progress) => report({ progress }));
    report({ module });
    return module;
  } catch (error) {
    report({ unavailable: String(error) });
    return undefined;
  }
}

async function start(source: WebAssembly.Module | "download"): Promise<void> {
  const module = source === "download" ? await download() : source;
  if (!module) return;
  const go = new Go();
  void go.run(await WebAssembly.instantiate(module, go.importObject));
}

async function answer(message: ToWorker): Promise<void> {
  if ("start" in message) {
    started = start(message.start);
    return;
  }
  let reply: FromCall;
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
