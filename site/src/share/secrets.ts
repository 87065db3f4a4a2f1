// Finds what looks like a password or a token in a state that is about to be shared.
import type { State } from "../engine/api.ts";

const key = String.raw`(?:passw(?:or)?d|pwd|secret|token|api[-_.]?key|access[-_.]?key(?:[-_.]?id)?|private[-_.]?key|credentials?)`;

/** In each pattern, the first group leads up to the secret and the second is the secret. */
const patterns = [
  // password = "x", 'password' = 'x', put("password", "x"), withPassword("x"), and the same inside another string
  new RegExp(String.raw`(${key}\w{0,20}(?:\\?["'])?\s{0,9}(?::\s?String\s?=|[:=]|->)\s{0,9}\\?["'])([^"'\\\n]+)`, "gi"),
  new RegExp(
    String.raw`((?:put|set\w{0,12}|option|property|config)\(\s{0,9}"[\w.-]{0,60}${key}[\w.-]{0,20}"\s{0,9},\s{0,9}")([^"\n]+)`,
    "gi",
  ),
  new RegExp(String.raw`((?:with|set|\.)\w{0,12}${key}\(\s{0,9}")([^"\n]+)`, "gi"),
  new RegExp(String.raw`([?&;]${key}=)([^&;"'\s]+)`, "gi"),
  /(getConnection\([^,()\n]{1,300},[^,()]{1,100},\s{0,9}")([^"\n]+)/g,
  /(\w:\/\/[^\s/:@"']{1,100}:)([^\s/@"']{1,200})(?=@)/g,
  /(Bearer )([\w.~+/-]{16,})/g,
  /(\b)(AKIA[0-9A-Z]{16}|gh[pousr]_\w{30,}|xox[abprs]-[\w-]{10,}|sk-[\w-]{20,}|eyJ[\w-]{10,}\.[\w-]{10,}\.[\w-]+)/g,
  /(-----BEGIN [A-Z ]*PRIVATE KEY-----)([^-]+)/g,
];

const blank = "***";

/** Returns the state with its secrets blanked, and the words that led up to each. */
export function blankSecrets(state: State): { blanked: State; found: string[] } {
  const found: string[] = [];
  const clean = (text: string) =>
    patterns.reduce(
      (result, pattern) =>
        result.replace(pattern, (whole, lead: string, secret: string) => {
          if (secret === blank) return whole;
          found.push(`${lead.slice(-40)}${secret.slice(0, 2)}…`);
          return lead + blank;
        }),
      text,
    );
  const cleanAll = <T extends { text?: string }>(items?: T[]) =>
    items?.map((item) => (item.text ? { ...item, text: clean(item.text) } : item));
  return {
    blanked: {
      ...state,
      program: clean(state.program),
      files: cleanAll(state.files),
      streams: cleanAll(state.streams),
      events: cleanAll(state.events),
    },
    found,
  };
}
