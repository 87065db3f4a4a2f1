import { syntaxHighlighting } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import { tokenClasses } from "./syntax.ts";

const underline = (colour: string, style: string) => ({
  backgroundImage: "none",
  paddingBottom: "0",
  textDecoration: `underline ${style} var(${colour}) 1.5px`,
  textUnderlineOffset: "4px",
  textDecorationSkipInk: "none",
});

/** The editors' look, in the page's own variables, so that it follows the theme. */
export const theme = [
  EditorView.theme({
    "&": { height: "100%", fontSize: "var(--text-code)", color: "var(--ink)" },
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { fontFamily: "var(--mono)", fontVariantLigatures: "none", lineHeight: "1.7" },
    ".cm-content": { padding: "8px 0", caretColor: "var(--accent)" },
    ".cm-line": { paddingRight: "6px" },
    ".joint::after": { content: '"\\200b" / ""' },
    ".cm-content ::selection": { background: "var(--selection)" },
    ".cm-gutters": {
      background: "var(--editor-ground, var(--surface))",
      color: "var(--ink-soft)",
      border: "none",
      fontSize: "0.6875rem",
    },
    ".cm-lineNumbers .cm-gutterElement": { minWidth: "30px", padding: "0 6px 0 4px", lineHeight: "calc(var(--text-code) * 1.7)" },
    ".cm-placeholder": { textIndent: "0", color: "var(--ink-soft)", fontFamily: "var(--sans)" },
    "&.cm-focused .cm-matchingBracket": { background: "var(--selection)", borderRadius: "2px" },
    ".cm-lintRange-error": { ...underline("--error", "wavy"), backgroundColor: "var(--error-wash)" },
    ".cm-lintRange-warning": underline("--time", "dashed"),
    ".cm-lintRange-info": underline("--info", "dotted"),
    ".cm-tooltip, .cm-panels": { background: "var(--raised)", color: "var(--ink)", fontFamily: "var(--sans)" },
    ".cm-tooltip": {
      maxWidth: "min(460px, 92vw)",
      border: "1px solid var(--line-strong)",
      borderRadius: "var(--radius)",
      boxShadow: "var(--shadow)",
    },
    ".cm-tooltip-autocomplete > ul > li[aria-selected]": { background: "var(--accent-wash)", color: "var(--ink)" },
    ".cm-tooltip.cm-tooltip-autocomplete > ul": { fontFamily: "var(--mono)", padding: "4px" },
    ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "3px 8px", borderRadius: "4px" },
    ".cm-completionDetail": { marginLeft: "12px", color: "var(--ink-soft)", fontStyle: "normal", fontSize: "0.9em" },
    ".cm-diagnostic": { padding: "8px 12px", border: "none" },
    ".cm-diagnosticAction": {
      display: "block",
      margin: "8px 0 0",
      padding: "3px 10px",
      borderRadius: "var(--radius)",
      background: "var(--accent)",
      color: "var(--on-accent)",
    },
    ".cm-textfield, .cm-button": { background: "var(--raised)", border: "1px solid var(--line-strong)", borderRadius: "4px" },
  }),
  syntaxHighlighting(tokenClasses),
];
