// What makes a text editor one for Java or Scala.
import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { bracketMatching, indentUnit, StreamLanguage } from "@codemirror/language";
import { java, scala } from "@codemirror/legacy-modes/mode/clike";
import { lintKeymap } from "@codemirror/lint";
import { Compartment, type Extension } from "@codemirror/state";
import { EditorView, keymap, ViewPlugin } from "@codemirror/view";
import { computed } from "@preact/signals";
import { latest } from "../state/run.ts";

// A lone quote starts a Scala symbol, so it is not closed.
const languages = {
  java: StreamLanguage.define({
    ...java,
    languageData: { ...java.languageData, closeBrackets: { brackets: ["(", "[", "{", '"'] } },
  }),
  scala: StreamLanguage.define({
    ...scala,
    languageData: { ...scala.languageData, closeBrackets: { brackets: ["(", "[", "{", '"'] } },
  }),
};

const detected = computed(() => languages[latest.value?.answer.language ?? "java"]);
const language = new Compartment();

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
    closeBrackets(),
    EditorView.lineWrapping,
    keymap.of([...closeBracketsKeymap, ...lintKeymap.filter(({ key }) => key === "F8")]),
  ];
}
