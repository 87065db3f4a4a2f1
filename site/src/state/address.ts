// Decides what the page opens on: a link, an example by name, the last draft, or the first example.
import type { Language } from "../engine/api.ts";
import { call, isSuperseded } from "../engine/client.ts";
import { describeFailure } from "../engine/failures.ts";
import { EngineFailure } from "../engine/protocol.ts";
import { resumeDraft } from "./drafts.ts";
import { examples, openFresh } from "./examples.ts";
import { edited } from "./job.ts";
import { failure, held, runNow } from "./run.ts";
import { language, t } from "./settings.ts";
import { dialog, notice, tab, tabNamed } from "./view.ts";

function openExample(id: string): boolean {
  const example = examples.find((candidate) => candidate.id === id);
  if (example) openFresh(example.job, example.view);
  else notice.value = t("The gallery has no example of that name.", "示例库中没有这个名字的示例。");
  return example !== undefined;
}

/** A link that only lacked the engine to read it. */
let unread: string | undefined;

/** Opens a share link's fragment. Reports whether it could; if not, it says why and changes nothing. */
export async function openLink(fragment: string): Promise<boolean> {
  try {
    const tabBefore = tab.peek();
    const { view, ...state } = await call("decodeLink", { fragment, locale: language.peek() });
    // A tab that the reader picked while the engine loaded wins over the link's.
    openFresh(state, tab.peek() === tabBefore ? tabNamed(view) : tab.peek());
    return true;
  } catch (error) {
    if (isSuperseded(error)) return true;
    if (error instanceof EngineFailure && error.kind === "download") {
      unread = fragment;
      failure.value = error;
      return false;
    }
    notice.value = `${t("This link cannot be opened.", "无法打开这个链接。")} ${describeFailure(error)}`;
    return false;
  }
}

/** Does again what failed: opening the link, unless the user has moved on, or else the run. */
export async function tryAgain(): Promise<void> {
  const fragment = edited.value ? undefined : unread;
  unread = undefined;
  if (fragment === undefined) return runNow();
  failure.value = undefined;
  const damaged = !(await openLink(fragment)) && unread === undefined;
  if (damaged) await runNow();
}

async function follow(fragment: string): Promise<boolean> {
  notice.value = unread = undefined;
  if (fragment === "lookup") dialog.value = "lookup";
  if (fragment === "" || fragment === "lookup") return false;
  return fragment.startsWith("example=") ? openExample(fragment.slice("example=".length)) : openLink(fragment);
}

export async function openFromAddress(): Promise<void> {
  addEventListener("hashchange", () => void follow(location.hash.slice(1)));
  const followed = await follow(location.hash.slice(1));
  if (followed) return;
  // The user may have begun to type while a link that turned out damaged was being read.
  if (edited.value) held.value = false;
  else if (!resumeDraft()) openExample("alias");
}

/** Opens an empty program. Without a language, the engine tells it from what is typed. */
export function openBlank(syntax?: Language): void {
  openFresh({ program: "", language: syntax });
  setAddress("");
  dialog.value = undefined;
  requestAnimationFrame(() => document.querySelector<HTMLElement>(".program .cm-content")?.focus());
}

/** Makes the address name what is open, so that a reload returns to it, without adding to the history. */
export function setAddress(fragment: string): void {
  unread = undefined;
  history.replaceState(null, "", location.pathname + location.search + (fragment && `#${fragment}`));
}
