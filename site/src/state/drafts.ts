// Keeps the user's work in this browser. An example or a link becomes a draft of its own at its first edit,
// so opening one never overwrites anything. Nor does a tab write to a draft that another tab has open.
import { batch, effect, signal, untracked } from "@preact/signals";
import { loaded } from "../engine/client.ts";
import { newId, releaseFiles, sweepFiles } from "./files.ts";
import { heldFiles, hold, isHeldElsewhere } from "./holds.ts";
import { edited, job, open, recoverable, work, type Job } from "./job.ts";
import { isScrap } from "./likeness.ts";
import { busySince, held, latest } from "./run.ts";
import { t } from "./settings.ts";
import { lasting, perTab } from "./storage.ts";
import { notice } from "./view.ts";

export interface Draft {
  version: 1;
  id: string;
  saved: number;
  /** Absent until the user gives one. */
  name?: string;
  job: Job;
}

/** The draft that edits go to. */
export const currentDraft = signal<Draft>();

/** Undo and Redo may cross from one piece of work to another, and each keeps its draft. */
const draftOfWork = new WeakMap<object, Draft>();

function adopt(draft: Draft): void {
  draftOfWork.set(work.peek(), draft);
  currentDraft.value = draft;
  perTab.write("draft", draft.id);
}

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

export function openDraft(listed: Draft): void {
  // Another tab may have written it since the list was made.
  const draft = readDraft(listed.id) ?? listed;
  const crashed = lasting.read(`running.${draft.id}`) !== undefined;
  batch(() => {
    // To choose the draft that is already open is no reason to forget its history.
    if (draft.id === currentDraft.value?.id && draft.saved === currentDraft.value.saved) return;
    open(draft.job);
    adopt(draft);
    held.value = crashed;
  });
}

function store(draft: Draft): boolean {
  const stored = lasting.write(`draft.${draft.id}`, JSON.stringify(draft));
  if (!stored) warnUnsaved();
  return stored;
}

export function renameDraft({ id }: Draft, name: string): void {
  const draft = readDraft(id);
  if (draft) store({ ...draft, name: name || undefined });
}

export function deleteDraft({ id }: Draft): void {
  if (currentDraft.peek()?.id === id) currentDraft.value = undefined;
  for (const kind of ["draft", "running", "hold"]) lasting.write(`${kind}.${id}`, undefined);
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

/** The job that could not be stored, and would go with the tab. */
let unsaved: Job | undefined;

function save(edit: Job): void {
  const known = draftOfWork.get(work.peek());
  const stored = known && readDraft(known.id);
  // If another tab has the draft open, or has written it since, both versions are kept.
  const own = stored !== undefined && stored.saved === known?.saved && !isHeldElsewhere(stored.id);
  const name = own ? stored.name : stored?.name && t(`${stored.name} (copy)`, `${stored.name}（副本）`);
  const draft: Draft = { version: 1, id: own ? stored.id : newId(), saved: Date.now(), name, job: edit };
  unsaved = store(draft) ? undefined : edit;
  if (unsaved) return;
  adopt(draft);
  if (location.hash) history.replaceState(null, "", location.pathname + location.search);
}

const filesOf = ({ streams = [] }: Job) => streams.flatMap(({ file }) => file?.id ?? []);

export function startSaving(): void {
  effect(() => {
    const [current, changed] = [job.value, edited.value];
    const draft = draftOfWork.get(work.value);
    untracked(() => {
      const left = currentDraft.value;
      // A slip that wiped the program, once undone, should leave no draft behind.
      const undoneSlip = changed && left && draft && left.id !== draft.id && isScrap(left.job.program);
      if (undoneSlip && readDraft(left.id)?.name === undefined && !isHeldElsewhere(left.id)) deleteDraft(left);
      currentDraft.value = draft;
      if (changed) save(current);
    });
  });
  effect(() => {
    const id = currentDraft.value?.id;
    return id === undefined ? undefined : hold(id, [...new Set(recoverable.value.flatMap(filesOf))]);
  });
  addEventListener("beforeunload", (event) => unsaved === job.peek() && event.preventDefault());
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
  job.subscribe((current) => releaseFiles(filesOf(current)));
  const files = listDrafts().flatMap((draft) => filesOf(draft.job));
  // Where IndexedDB is forbidden, there is nothing to sweep.
  sweepFiles(new Set([...files, ...heldFiles()])).catch(() => undefined);
}
