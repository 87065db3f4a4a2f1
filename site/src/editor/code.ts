// What makes a text editor one for Java, Scala or SQL.
import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { bracketMatching, indentUnit } from "@codemirror/language";
import { lintKeymap } from "@codemirror/lint";
import { Compartment, type Extension } from "@codemirror/state";
import { EditorView, keymap, ViewPlugin } from "@codemirror/view";
import { computed } from "@preact/signals";
import { programLanguage } from "../state/run.ts";
import { showTableAtCursor } from "../state/tables.ts";
import { hangingIndent } from "./hangingIndent.ts";
import { languages } from "./syntax.ts";

const detected = computed(() => languages[programLanguage.value ?? "java"]);
const language = new Compartment();

/** A problem that appears takes room from the editor, and must not cover the line being typed. */
const cursorStaysInView = ViewPlugin.define((view) => {
  let height = 0;
  let typing = false;
  const observer = new ResizeObserver(() => {
    const shrank = view.dom.clientHeight < height;
    height = view.dom.clientHeight;
    if (shrank && typing && view.hasFocus) view.dispatch({ effects: EditorView.scrollIntoView(view.state.selection.main.head) });
  });
  observer.observe(view.dom);
  return {
    update({ docChanged, transactions }) {
      if (docChanged) typing = !transactions.some((change) => change.isUserEvent("input.paste"));
    },
    destroy: () => observer.disconnect(),
  };
});

export function codeEditing(): Extension {
  return [
    language.of(detected.peek()),
    ViewPlugin.define((view) => ({
      destroy: detected.subscribe((wanted) =>
        queueMicrotask(() => {
          if (view.dom.isConnected && language.get(view.state) !== wanted)
            view.dispatch({ effects: language.reconfigure(wanted) });
        }),
      ),
    })),
    indentUnit.of("    "),
    bracketMatching(),
    cursorStaysInView,
    closeBrackets(),
    hangingIndent,
    keymap.of([
      ...closeBracketsKeymap,
      ...lintKeymap.filter(({ key }) => key === "F8"),
      { key: "Mod-Enter", run: showTableAtCursor },
    ]),
  ];
}
