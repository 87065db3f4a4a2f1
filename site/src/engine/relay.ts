// Lets many embeds on one page share one engine: a hidden frame serves it over a MessagePort to each of them.
import { EngineFailure, type Call, type FailureKind, type Progress, type Transport } from "./protocol.ts";
import { Supervisor } from "./supervisor.ts";

type ToRelay = { id: number; lane: string; call: Call } | { cancel: string };
type FromRelay = { id: number; answer: string } | { id: number; failure: FailureKind; detail: string } | { progress: number };

/** Starts an engine, and returns the function that serves it on one more port. */
export function startRelay(): (port: MessagePort) => void {
  const ports: MessagePort[] = [];
  let progress = 0;
  const engine = new Supervisor((share) => {
    progress = share;
    for (const port of ports) port.postMessage({ progress } satisfies FromRelay);
  });
  return (port) => {
    const prefix = `${ports.push(port)}/`;
    const reply = (message: FromRelay) => port.postMessage(message);
    reply({ progress });
    port.onmessage = ({ data }: MessageEvent<ToRelay>) => {
      if ("cancel" in data) return engine.cancel(prefix + data.cancel);
      engine.send(prefix + data.lane, data.call).then(
        (answer) => reply({ id: data.id, answer }),
        (failure: EngineFailure) => reply({ id: data.id, failure: failure.kind, detail: failure.message }),
      );
    };
  };
}

/** The embed's end of the port. */
export class RelayClient implements Transport {
  private readonly pending = new Map<number, { resolve(answer: string): void; reject(failure: EngineFailure): void }>();
  private lastId = 0;

  constructor(
    private readonly port: MessagePort,
    progress: Progress,
  ) {
    port.onmessage = ({ data }: MessageEvent<FromRelay>) => {
      if ("progress" in data) return progress(data.progress);
      const call = this.pending.get(data.id);
      this.pending.delete(data.id);
      if ("answer" in data) call?.resolve(data.answer);
      else call?.reject(new EngineFailure(data.failure, data.detail));
    };
  }

  send(lane: string, call: Call): Promise<string> {
    return new Promise((resolve, reject) => {
      this.pending.set(++this.lastId, { resolve, reject });
      this.port.postMessage({ id: this.lastId, lane, call } satisfies ToRelay);
    });
  }

  cancel(lane: string): void {
    this.port.postMessage({ cancel: lane } satisfies ToRelay);
  }
}
