// The theme, which the playground and the manual share. It follows the system until the reader chooses.
import { effect, signal } from "@preact/signals";
import { lasting } from "./storage.ts";

export type Theme = "light" | "dark";

export const themeOf = (name: string | null | undefined): Theme | undefined =>
  name === "light" || name === "dark" ? name : undefined;

/** Undefined follows the system. */
export const theme = signal(themeOf(lasting.read("theme")));

export function switchTheme(): void {
  const dark = theme.value ? theme.value === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  theme.value = dark ? "light" : "dark";
  lasting.write("theme", theme.value);
}

effect(() => {
  document.documentElement.dataset.theme = theme.value ?? "system";
});
