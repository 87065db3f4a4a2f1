// Lets a newcomer read the first example's error while the engine is still on its way.
import { effect, untracked } from "@preact/signals";
import type { Opening } from "../../build/opening.ts";
import { loaded } from "../engine/client.ts";
import { job } from "./job.ts";
import { publish } from "./run.ts";
import { language } from "./settings.ts";

/** What the engine answered when the site was built. */
declare const OPENING: Opening;

export function answerTheOpening(): void {
  const { job: answered, answers } = OPENING;
  effect(() => {
    const [current, locale] = [job.value, language.value];
    const applies = loaded.peek() < 1 && JSON.stringify(current) === JSON.stringify(answered);
    if (applies) untracked(() => publish(current, answers[locale]));
  });
}
