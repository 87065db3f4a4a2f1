import engineUrl from "../../../bin/engine.wasm?url";
import type { Progress } from "./protocol.ts";

/** The engine's size before any compression in transit, which the build knows and Content-Length does not. */
declare const ENGINE_BYTES: number;

const attempts = 3;
const stallMilliseconds = 30_000;
const reportMilliseconds = 100;

async function attempt(progress: Progress, cache: RequestCache): Promise<WebAssembly.Module> {
  const abort = new AbortController();
  let stall = setTimeout(() => abort.abort(), stallMilliseconds);
  let received = 0;
  let reported = performance.now();
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      output.enqueue(chunk);
      received += chunk.length;
      if (performance.now() - reported < reportMilliseconds) return;
      reported = performance.now();
      clearTimeout(stall);
      stall = setTimeout(() => abort.abort(), stallMilliseconds);
      progress(Math.min(0.99, received / ENGINE_BYTES));
    },
  });
  try {
    const response = await fetch(engineUrl, { cache, signal: abort.signal });
    if (!response.ok || !response.body) throw new Error(`HTTP ${response.status}`);
    // The type is set here because some static hosts do not know it.
    const headers = { "Content-Type": "application/wasm" };
    return await WebAssembly.compileStreaming(new Response(response.body.pipeThrough(counter), { headers }));
  } finally {
    clearTimeout(stall);
  }
}

/** Downloads and compiles the engine. A failed or cut-off download is tried again, past any cached copy. */
export async function downloadEngine(progress: Progress): Promise<WebAssembly.Module> {
  for (let tried = 1; ; tried++) {
    try {
      return await attempt(progress, tried === 1 ? "default" : "reload");
    } catch (error) {
      if (tried === attempts) throw error;
      await new Promise((resume) => setTimeout(resume, 300 * tried));
    }
  }
}
