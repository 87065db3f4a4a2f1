import { downloadEngine } from "./download.ts";
import { EngineFailure, type Call, type FromWorker, type Progress, type ToWorker, type Transport } from "./protocol.ts";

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
  private module?: Promise<WebAssembly.Module>;
  private worker?: Worker;
  private waiting: Job[] = [];
  private running?: Job;
  private deadline?: ReturnType<typeof setTimeout>;
  private starting = false;

  constructor(private readonly progress: Progress) {}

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
    if (this.running || this.starting || this.waiting.length === 0) return;
    if (!this.worker) return void this.start();
    this.running = this.waiting.shift();
    if (this.running) this.worker.postMessage({ call: this.running.call } satisfies ToWorker);
  }

  private async start(): Promise<void> {
    this.starting = true;
    // The worker's script loads while the engine downloads.
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    const broken = new Promise<never>((_, reject) =>
      worker.addEventListener("error", () => reject(new Error("the worker did not load"))),
    );
    try {
      this.module ??= downloadEngine(this.progress);
      worker.postMessage({ start: await Promise.race([this.module, broken]) } satisfies ToWorker);
      worker.addEventListener("message", (event: MessageEvent<FromWorker>) => this.worker === worker && this.finish(event.data));
      worker.addEventListener("error", (event) => this.worker === worker && this.finish({ died: event.message }));
      this.worker = worker;
    } catch (error) {
      worker.terminate();
      this.module = undefined;
      for (const job of this.waiting.splice(0)) job.reject(new EngineFailure("download", String(error)));
    }
    this.starting = false;
    this.next();
  }

  private finish(reply: FromWorker): void {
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
