// oxlint-disable-next-line import/default -- Vite makes this module, which holds the built script's address.
import workerUrl from "./worker.ts?worker&url";

/** Whether this is a frame whose sandbox leaves it no origin, as WordPress makes for an oEmbed. */
export const sandboxed = origin === "null";

/** Starts the engine's worker. */
export function spawnWorker(): Worker {
  if (!sandboxed) return new Worker(workerUrl, { type: "module" });
  // Without an origin only a blob can be a worker. The script finds the engine beside its own address, so it is told that.
  const address = JSON.stringify(new URL(workerUrl, location.href).href);
  const script = `Object.defineProperty(self, "location", { value: new URL(${address}) }); importScripts(${address});`;
  return new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
}
