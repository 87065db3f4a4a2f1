// The engine's calls, typed.
import { signal } from "@preact/signals";
import type * as api from "./api.ts";
import { EngineFailure, type Progress, type Transport } from "./protocol.ts";

interface Methods {
  run: [api.Request, api.Answer];
  compare: [api.Request, api.Comparison];
  feed: [api.FeedRequest, api.Feed];
  assist: [api.AssistRequest, api.Assistance];
  convert: [api.ConvertRequest, api.Conversion];
  export: [api.Request, api.Project];
  download: [api.DownloadRequest, api.Download];
  lookup: [api.LookupRequest, api.Lookup];
  encodeLink: [api.State, api.Link];
  blankSecrets: [api.State, api.Secrets];
  decodeLink: [api.Link, api.State];
}

/** A call that the engine declined. Its message is written for the reader. */
export class Refused extends Error {}

/** How much of the engine has loaded, from 0 to 1. */
export const loaded = signal(0);

let transport: Transport | undefined;

export function connectEngine(open: (progress: Progress) => Transport): void {
  transport = open((share) => (loaded.value = share));
}

/** Calls the engine. A newer call in the same lane, which is by default the method, supersedes this one. */
export async function call<M extends keyof Methods>(
  method: M,
  request: Methods[M][0],
  data: Uint8Array[] = [],
  lane: string = method,
): Promise<Methods[M][1]> {
  if (!transport) throw new EngineFailure("download");
  const answer = JSON.parse(await transport.send(lane, { method, request: JSON.stringify(request), data })) as
    Methods[M][1] | api.Refusal;
  if (!("refusal" in answer)) return answer;
  throw answer.fault ? new EngineFailure("died", answer.refusal) : new Refused(answer.refusal);
}

export function cancel(lane: string): void {
  transport?.cancel(lane);
}

export function isSuperseded(error: unknown): boolean {
  return error instanceof EngineFailure && error.kind === "superseded";
}
