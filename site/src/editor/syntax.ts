// How Java, Scala and SQL are coloured, in the editor and in the manual.
import { StreamLanguage, type Language } from "@codemirror/language";
import { java, scala } from "@codemirror/legacy-modes/mode/clike";
import { highlightCode, tagHighlighter, tags } from "@lezer/highlight";

function define(mode: typeof java) {
  return StreamLanguage.define({
    ...mode,
    // A lone quote starts a Scala symbol, so it is not closed.
    languageData: { ...mode.languageData, closeBrackets: { brackets: ["(", "[", "{", '"'] } },
    // The modes know only the standard library's types.
    token(stream, state) {
      const style = mode.token(stream, state);
      return style === "variable" && /^[A-Z]/.test(stream.current()) ? "type" : style;
    },
  });
}

/** Keywords and names are left to the engine, which knows each release's. */
const sql = StreamLanguage.define({
  languageData: { commentTokens: { line: "--" } },
  token(stream) {
    if (stream.match(/^--.*/)) return "comment";
    if (stream.match(/^'[^']*'?/)) return "string";
    if (stream.match(/^\d[\d.]*/)) return "number";
    if (!stream.match(/^(\w+|`[^`]*`)/)) stream.next();
    return null;
  },
});

export const languages = { java: define(java), scala: define(scala), sql };

/** The classes of syntax.css. */
export const tokenClasses = tagHighlighter([
  { tag: [tags.keyword, tags.meta], class: "token-keyword" },
  { tag: [tags.string, tags.character], class: "token-string" },
  { tag: [tags.number, tags.atom, tags.bool], class: "token-number" },
  { tag: tags.typeName, class: "token-function" },
  { tag: tags.comment, class: "token-comment" },
]);

/** Cuts code into pieces, each with the classes that colour it. */
export function colour(code: string, language: Language): { text: string; classes: string }[] {
  const pieces: ReturnType<typeof colour> = [];
  const put = (text = "\n", classes = "") => pieces.push({ text, classes });
  highlightCode(code, language.parser.parse(code), tokenClasses, put, put);
  return pieces;
}
