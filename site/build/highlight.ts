// Colours the manual's code when the site is built, with the editor's own modes and classes.
import { StreamLanguage, type StreamParser } from "@codemirror/language";
import { python } from "@codemirror/legacy-modes/mode/python";
import { shell } from "@codemirror/legacy-modes/mode/shell";
import { html } from "@codemirror/legacy-modes/mode/xml";
import { yaml } from "@codemirror/legacy-modes/mode/yaml";
import { colour, languages } from "../src/editor/syntax.ts";
import { escape } from "./markup.ts";

const define = (mode: StreamParser<unknown>) => StreamLanguage.define(mode);

const known: Record<string, StreamLanguage<unknown>> = {
  ...languages,
  html: define(html),
  python: define(python),
  sh: define(shell),
  yaml: define(yaml),
};

/** Code as HTML. In a language that is not known, it stays plain. */
export function highlight(code: string, syntax: string): string {
  const language = known[syntax];
  if (!language) return escape(code);
  return colour(code, language)
    .map(({ text, classes }) => (classes ? `<span class="${classes}">${escape(text)}</span>` : escape(text)))
    .join("");
}
