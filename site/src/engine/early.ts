// The playground's engine. The built page runs this small script ahead of the others, so that the engine downloads and
// starts while they load and draw.
import type { Progress, Transport } from "./protocol.ts";
import { Supervisor } from "./supervisor.ts";

let loadedSoFar = 0;
const engine = new Supervisor((share) => (loadedSoFar = share));
engine.start();

export function earlyEngine(progress: Progress): Transport {
  engine.progress = progress;
  progress(loadedSoFar);
  return engine;
}
