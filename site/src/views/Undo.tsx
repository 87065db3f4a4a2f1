// The buttons and the keys of the job's one history.
import { canRedo, canUndo, redo, undo } from "../state/job.ts";
import { t } from "../state/settings.ts";
import { IconButton } from "../ui/controls.tsx";

export function UndoButtons() {
  return (
    <>
      <IconButton icon="undo" label={t("Undo", "撤销")} disabled={!canUndo.value} onClick={undo} />
      <IconButton icon="redo" label={t("Redo", "重做")} disabled={!canRedo.value} onClick={redo} />
    </>
  );
}

function commandOfKey({ key, code, ctrlKey, metaKey, altKey, shiftKey, isComposing }: KeyboardEvent) {
  if (!(ctrlKey || metaKey) || altKey || isComposing) return undefined;
  // A keyboard for another alphabet has its shortcuts where the Latin letters would be.
  const letter = (/^[ -~]$/.test(key) ? key : code.replace("Key", "")).toLowerCase();
  if (letter === "z") return shiftKey ? redo : undo;
  return letter === "y" && ctrlKey ? redo : undefined;
}

/** The browser's own Edit menu, and a phone's gestures, come as input. */
const commandOfInput: Record<string, () => void> = { historyUndo: undo, historyRedo: redo };

function obey(event: Event, command: (() => void) | undefined): void {
  // A text field holds what is not yet part of the job, and a dialog hides the job.
  const inField =
    event.target instanceof Element && event.target.matches("textarea, input:is([type=text], [type=number], :not([type]))");
  if (!command || inField || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  command();
}

/** Makes Undo and Redo work wherever the focus is. Returns the function that stops it. */
export function listenForUndo(): () => void {
  const listening = new AbortController();
  const { signal } = listening;
  addEventListener("keydown", (event) => obey(event, commandOfKey(event)), { signal });
  addEventListener("beforeinput", (event) => obey(event, commandOfInput[event.inputType]), { signal });
  return () => listening.abort();
}
