// Keeps the user's work in this browser. An example or a link becomes a draft of its own at its first edit,
// so opening one never overwrites anything.
import { effect, signal } from "@preact/signals";
import { loaded } from "../engine/client.ts";
import { newId, releaseFiles, sweepFiles } from "./files.ts";
import { edited, job, open, opened, type Job } from "./job.ts";
import { busySince, held, latest } from "./run.ts";
import { t } from "./settings.ts";
import { lasting, perTab } from "./storage.ts";
import { notice } from "./view.ts";

export interface Draft {
  version: 1;
  id: string;
  saved: number;
  job: Job;
}

/** The draft that edits go to. */
export const currentDraft = signal<Draft>();

const isNamedText = (item: unknown) =>
  item instanceof Object && "name" in item && "text" in item && typeof item.name === "string" && typeof item.text === "string";

function readDraft(id: string): Draft | undefined {
  try {
    const draft = JSON.parse(lasting.read(`draft.${id}`) ?? "") as Draft;
    const { program, streams = [], files = [], events = [] } = draft.job;
    const sound =
      draft.version === 1 &&
      typeof program === "string" &&
      streams.every(isNamedText) &&
      files.every(isNamedText) &&
      Array.isArray(events);
    return sound ? draft : undefined;
  } catch {
    // A damaged or newer draft is left where it is, and not listed.
    return undefined;
  }
}

/** Every draft, the newest first. */
export function listDrafts(): Draft[] {
  return lasting
    .keys("draft.")
    .flatMap((key) => readDraft(key.slice("draft.".length)) ?? [])
    .sort((a, b) => b.saved - a.saved);
}

export function openDraft(draft: Draft): void {
  const crashed = lasting.read(`running.${draft.id}`) !== undefined;
  held.value = true;
  open(draft.job);
  currentDraft.value = draft;
  perTab.write("draft", draft.id);
  held.value = crashed;
}

export function deleteDraft({ id }: Draft): void {
  lasting.write(`draft.${id}`, undefined);
  lasting.write(`running.${id}`, undefined);
  if (currentDraft.value?.id === id) currentDraft.value = undefined;
}

/** Opens the draft that this tab last held, or else the newest. Reports whether there was one. */
export function resumeDraft(): boolean {
  const draft = readDraft(perTab.read("draft") ?? "") ?? listDrafts()[0];
  if (draft) openDraft(draft);
  return draft !== undefined;
}

export function warnUnsaved(): void {
  notice.value = t(
    "This browser will not store your work, so a reload would lose it. Delete some drafts, or keep it as a link.",
    "浏览器无法保存你的内容，刷新后会丢失。请删除一些草稿，或将其保存为链接。",
  );
}

function save(work: Job): void {
  const known = currentDraft.peek();
  // If another tab has written the draft since, both versions are kept.
  const id = known && readDraft(known.id)?.saved === known.saved ? known.id : newId();
  const draft: Draft = { version: 1, id, saved: Date.now(), job: work };
  if (!lasting.write(`draft.${id}`, JSON.stringify(draft))) return warnUnsaved();
  currentDraft.value = draft;
  perTab.write("draft", id);
  if (location.hash) history.replaceState(null, "", location.pathname + location.search);
}

const filesOf = ({ streams = [] }: Job) => streams.flatMap(({ file }) => file?.id ?? []);

export function startSaving(): void {
  opened.subscribe(() => (currentDraft.value = undefined));
  effect(() => {
    if (edited.value) save(job.value);
  });
  // The mark stays behind only if the tab is closed or dies in the middle of a run.
  effect(() => {
    const id = currentDraft.value?.id;
    if (id === undefined || busySince.value === undefined || loaded.value < 1 || latest.value?.job === job.value)
      return undefined;
    const timer = setTimeout(() => lasting.write(`running.${id}`, "yes"), 300);
    return () => {
      clearTimeout(timer);
      lasting.write(`running.${id}`, undefined);
    };
  });
  job.subscribe((work) => releaseFiles(filesOf(work)));
  const files = listDrafts().flatMap((draft) => filesOf(draft.job));
  // Where IndexedDB is forbidden, there is nothing to sweep.
  sweepFiles(new Set(files)).catch(() => undefined);
}
