import {
  EngineFailure,
  type Call,
  type FromCall,
  type FromDownload,
  type Progress,
  type ToWorker,
  type Transport,
} from "./protocol.ts";
import { spawnWorker } from "./spawn.ts";

interface Job {
  lane: string;
  call: Call;
  resolve(answer: string): void;
  reject(failure: EngineFailure): void;
}

/** An unwanted call may run this long before its worker is replaced, since a new worker starts cold. */
const graceMilliseconds = 400;

/** Owns the engine's worker: queues calls, and replaces the worker when it dies or is busy with unwanted work. */
export class Supervisor implements Transport {
  private module?: WebAssembly.Module;
  private worker?: Worker;
  private waiting: Job[] = [];
  private running?: Job;
  private deadline?: ReturnType<typeof setTimeout>;

  constructor(public progress: Progress) {}

  send(lane: string, call: Call): Promise<string> {
    this.abandon(lane, "superseded", graceMilliseconds);
    return new Promise((resolve, reject) => {
      this.waiting.push({ lane, call, resolve, reject });
      this.next();
    });
  }

  cancel(lane: string): void {
    this.abandon(lane, "cancelled", 0);
  }

  private abandon(lane: string, reason: "superseded" | "cancelled", grace: number): void {
    const unwanted = (job: Job) => `${job.lane}/`.startsWith(`${lane}/`);
    for (const job of this.waiting.filter(unwanted)) job.reject(new EngineFailure(reason));
    this.waiting = this.waiting.filter((job) => !unwanted(job));
    if (!this.running || !unwanted(this.running)) return;
    this.running.reject(new EngineFailure(reason));
    this.deadline ??= setTimeout(() => this.finish({ died: reason }), grace);
  }

  private next(): void {
    if (this.running || this.waiting.length === 0) return;
    this.start();
    if (!this.module) return;
    this.running = this.waiting.shift();
    if (this.running) this.worker?.postMessage({ call: this.running.call } satisfies ToWorker);
  }

  /** Starts a worker, unless one is running. The first call does this too. */
  start(): void {
    if (this.worker) return;
    const worker = (this.worker = spawnWorker());
    worker.postMessage({ start: this.module ?? "download" } satisfies ToWorker);
    worker.addEventListener("message", ({ data }: MessageEvent<FromDownload | FromCall>) => {
      if (this.worker === worker) this.receive(data);
    });
    worker.addEventListener("error", (event) => {
      if (this.worker !== worker) return;
      // Only an error in a running script has a message.
      this.receive(this.module && event.message ? { died: event.message } : { unavailable: "the worker did not load" });
    });
  }

  private receive(message: FromDownload | FromCall): void {
    if ("progress" in message) {
      this.progress(message.progress);
    } else if ("module" in message) {
      this.module = message.module;
      this.next();
      this.progress(1);
    } else if ("unavailable" in message) {
      const failure = new EngineFailure("download", message.unavailable);
      for (const job of this.waiting.splice(0)) job.reject(failure);
      this.running?.reject(failure);
      this.finish({ died: message.unavailable });
    } else {
      this.finish(message);
    }
  }

  private finish(reply: FromCall): void {
    clearTimeout(this.deadline);
    this.deadline = undefined;
    if ("answer" in reply) {
      this.running?.resolve(reply.answer);
    } else {
      // After any JavaScript exception the instance is damaged, even if it still answers.
      this.worker?.terminate();
      this.worker = undefined;
      this.running?.reject(new EngineFailure("died", reply.died));
    }
    this.running = undefined;
    this.next();
  }
}
