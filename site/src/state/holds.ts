// Marks the draft that a tab has open, so that other tabs leave it alone. A tab that dies leaves its mark behind,
// which costs only a copy of the draft at the next edit.
import { newId } from "./files.ts";
import { lasting } from "./storage.ts";

/** A duplicated tab inherits sessionStorage, so this is made anew at each load. */
const thisPage = newId();

/** A mark is the page's id, followed by the ids of the files that its Undo and Redo may need. */
const readMark = (key: string) => lasting.read(key)?.split(" ") ?? [];

export const isHeldElsewhere = (draft: string): boolean => (readMark(`hold.${draft}`)[0] ?? thisPage) !== thisPage;

export const heldFiles = (): string[] => lasting.keys("hold.").flatMap((key) => readMark(key).slice(1));

/** Holds a draft for as long as the page is shown, unless another tab does. Returns the function that lets it go. */
export function hold(draft: string, files: string[]): () => void {
  const mark = (value?: string) => void (isHeldElsewhere(draft) || lasting.write(`hold.${draft}`, value));
  const take = () => mark([thisPage, ...files].join(" "));
  const listening = new AbortController();
  addEventListener("pageshow", take, { signal: listening.signal });
  addEventListener("pagehide", () => mark(), { signal: listening.signal });
  take();
  return () => {
    listening.abort();
    mark();
  };
}
