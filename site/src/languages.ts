import type { Language } from "./engine/api.ts";

/** The languages of programs, by their names. */
export const languageNames: [Language, string][] = [
  ["java", "Java"],
  ["scala", "Scala"],
  ["sql", "SQL"],
];

export const asLanguage = (name: string | undefined): Language | undefined =>
  languageNames.find(([language]) => language === name?.toLowerCase())?.[0];
