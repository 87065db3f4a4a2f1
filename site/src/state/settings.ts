// The reader's language. It follows the browser until the reader chooses.
import { effect, signal } from "@preact/signals";
import { lasting } from "./storage.ts";

export type Language = "en" | "zh";

export const languageOf = (tag: string): Language => (tag.toLowerCase().startsWith("zh") ? "zh" : "en");

export const language = signal(languageOf(lasting.read("language") ?? navigator.language));

/** The page's own words in the reader's language. A component that calls it is redrawn when the language changes. */
export function t(english: string, chinese: string): string {
  return language.value === "zh" ? chinese : english;
}

export function switchLanguage(): void {
  language.value = language.value === "en" ? "zh" : "en";
  lasting.write("language", language.value);
}

effect(() => {
  document.documentElement.lang = language.value === "zh" ? "zh-Hans" : "en";
});
