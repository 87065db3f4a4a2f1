// The reader's language and theme. They follow the browser until the reader chooses.
import { effect, signal } from "@preact/signals";
import { lasting } from "./storage.ts";

export type Language = "en" | "zh";
export type Theme = "light" | "dark";

export const languageOf = (tag: string): Language => (tag.toLowerCase().startsWith("zh") ? "zh" : "en");
export const themeOf = (name: string | null | undefined): Theme | undefined =>
  name === "light" || name === "dark" ? name : undefined;

export const language = signal(languageOf(lasting.read("language") ?? navigator.language));

/** Undefined follows the system. */
export const theme = signal(themeOf(lasting.read("theme")));

/** The page's own words in the reader's language. A component that calls it is redrawn when the language changes. */
export function t(english: string, chinese: string): string {
  return language.value === "zh" ? chinese : english;
}

export function switchLanguage(): void {
  language.value = language.value === "en" ? "zh" : "en";
  lasting.write("language", language.value);
}

export function switchTheme(): void {
  const dark = theme.value ? theme.value === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  theme.value = dark ? "light" : "dark";
  lasting.write("theme", theme.value);
}

effect(() => {
  document.documentElement.lang = language.value === "zh" ? "zh-Hans" : "en";
  document.documentElement.dataset.theme = theme.value ?? "system";
});
