import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { Annotation, EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { useLayoutEffect, useRef } from "preact/hooks";
import { readOnly } from "../state/view.ts";
import { theme } from "./theme.ts";

interface Props {
  text: string;
  label: string;
  hint?: string;
  /** Read once. Give the component a new key for another document. */
  extensions?: () => Extension;
  /** `undone` says that the text comes from the history, by undo or redo. */
  onChange(text: string, undone: boolean): void;
}

const fromOutside = Annotation.define<boolean>();

/** The one replacement that turns a text into another, so that the cursor and the marks round it stay put. */
function difference(before: string, after: string) {
  const shorter = Math.min(before.length, after.length);
  let from = 0;
  while (from < shorter && before[from] === after[from]) from++;
  let kept = 0;
  while (kept < shorter - from && before.at(-1 - kept) === after.at(-1 - kept)) kept++;
  return { from, to: before.length - kept, insert: after.slice(from, after.length - kept) };
}

/** A CodeMirror editor over text that the store owns. A change from outside, such as a fix, can be undone. */
export function TextEditor(props: Props) {
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  const current = useRef(props);
  current.current = props;

  useLayoutEffect(() => {
    const { text, hint, extensions } = current.current;
    const view = new EditorView({
      parent: parent.current ?? undefined,
      doc: text,
      extensions: [
        extensions?.() ?? [],
        theme,
        lineNumbers(),
        history(),
        // Tab is left alone, so that the keyboard can always leave the editor.
        keymap.of([...defaultKeymap, ...historyKeymap]),
        hint ? placeholder(hint) : [],
        EditorState.readOnly.of(readOnly.peek()),
        EditorView.contentAttributes.of(() => ({ "aria-label": current.current.label, tabindex: "0" })),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          if (!docChanged || transactions.some((change) => change.annotation(fromOutside))) return;
          const undone = transactions.some((change) => change.isUserEvent("undo") || change.isUserEvent("redo"));
          current.current.onChange(state.doc.toString(), undone);
        }),
      ],
    });
    editor.current = view;
    return () => view.destroy();
  }, []);

  useLayoutEffect(() => {
    const view = editor.current;
    const before = view?.state.doc.toString() ?? "";
    const after = props.text.replace(/\r\n?/g, "\n");
    view?.dispatch(
      before === after
        ? {}
        : { changes: difference(before, after), annotations: [fromOutside.of(true), isolateHistory.of("full")] },
    );
  }, [props.text, props.label]);

  return <div class="editor" ref={parent} />;
}
