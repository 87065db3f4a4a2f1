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

/** The words that every release reserves and most statements have. The engine marks the rest, which differ by release. */
const commonKeywords = new Set(
  `ALL ALTER AND ARRAY AS BEGIN BETWEEN BIGINT BOOLEAN BY CASE CAST CREATE CROSS DATE DECIMAL DESCRIBE DISTINCT DOUBLE DROP ELSE END
  EXECUTE EXISTS EXPLAIN FALSE FOR FROM FULL GROUP HAVING IN INSERT INT INTERVAL INTO IS JOIN LATERAL LEFT LIKE LIMIT NOT NULL OF ON OR
  ORDER OVER PARTITION PRIMARY RESET RIGHT ROW SELECT SET SHOW STRING TABLE THEN TIMESTAMP TRUE UNION USE VALUES VARCHAR WATERMARK
  WHEN WHERE WITH`.split(/\s+/),
);

/** `closer` ends the string or the comment that a line has left open. */
const sql = StreamLanguage.define<{ closer?: string }>({
  languageData: {
    commentTokens: { line: "--", block: { open: "/*", close: "*/" } },
    closeBrackets: { brackets: ["(", "[", "'", "`"] },
  },
  startState: () => ({}),
  token(stream, state) {
    state.closer ??= stream.match("/*") ? "*/" : stream.match("'") ? "'" : undefined;
    const { closer } = state;
    if (closer) {
      if (stream.skipTo(closer) && stream.match(closer)) state.closer = undefined;
      else stream.skipToEnd();
      return closer === "'" ? "string" : "comment";
    }
    if (stream.match(/^--.*/)) return "comment";
    if (stream.match(/^\d[\d.]*/)) return "number";
    if (!stream.match(/^(\w+|`[^`]*`)/)) stream.next();
    return commonKeywords.has(stream.current().toUpperCase()) ? "keyword" : null;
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
