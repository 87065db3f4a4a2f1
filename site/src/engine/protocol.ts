// The messages between the page and the Web Worker that holds the engine.

/** One call of the engine: a method, its request as JSON, and the bytes of any sample files. */
export interface Call {
  method: string;
  request: string;
  data: Uint8Array[];
}

/** The first worker downloads the engine, and hands it to the page for the workers after it. */
export type ToWorker = { start: WebAssembly.Module | "download" } | { call: Call };

export type FromDownload = { progress: number } | { module: WebAssembly.Module } | { unavailable: string };

export type FromCall = { answer: string } | { died: string };

/** Why a call has no answer. */
export type FailureKind = "superseded" | "cancelled" | "download" | "died";

export class EngineFailure extends Error {
  constructor(
    readonly kind: FailureKind,
    detail = "",
  ) {
    super(detail);
  }
}

/** How far the engine's download has come, from 0 to 1. */
export type Progress = (share: number) => void;

/** Something that answers calls: the worker itself, or a port to another frame's worker. */
export interface Transport {
  /**
   * A lane holds one call at a time: a newer call supersedes an older one that is still waiting or running.
   * It also supersedes those in the lanes beneath its own, as "run/compare" is beneath "run".
   */
  send(lane: string, call: Call): Promise<string>;
  cancel(lane: string): void;
}
