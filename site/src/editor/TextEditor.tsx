import { defaultKeymap } from "@codemirror/commands";
import { Annotation, EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, placeholder, type ViewUpdate } from "@codemirror/view";
import { useLayoutEffect, useRef } from "preact/hooks";
import { inOneStep, travelledFrom } from "../state/job.ts";
import { difference } from "../state/likeness.ts";
import { readOnly } from "../state/view.ts";
import { theme } from "./theme.ts";

interface Props {
  text: string;
  label: string;
  hint?: string;
  /** Read once. Give the component a new key for another document. */
  extensions?: () => Extension;
  onChange(text: string): void;
}

const fromOutside = Annotation.define<boolean>();

const pauseBetweenSteps = 700;

/** Sorts an editor's changes into steps for Undo. Typing stays in one step until it pauses or the cursor moves. */
function typingSteps(): (update: ViewUpdate) => object {
  let step = {};
  let lastTyped = 0;
  return ({ docChanged, selectionSet, transactions }) => {
    if (!docChanged && !selectionSet) return step;
    const typed = transactions.some((change) =>
      ["input.type", "delete.backward", "delete.forward"].some((kind) => change.isUserEvent(kind)),
    );
    // An input method may wait long between the letters of one word.
    const composing = transactions.some(
      (change) => change.isUserEvent("input.type.compose") && !change.isUserEvent("input.type.compose.start"),
    );
    if (!composing && (!typed || Date.now() - lastTyped > pauseBetweenSteps)) step = {};
    lastTyped = typed ? Date.now() : 0;
    return step;
  };
}

/** A CodeMirror editor over text that the store owns. It has no history of its own: the job has one for everything. */
export function TextEditor(props: Props) {
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  const current = useRef(props);
  current.current = props;
  const lastTravel = useRef(travelledFrom.peek());

  useLayoutEffect(() => {
    const { text, hint, extensions } = current.current;
    const stepOf = typingSteps();
    const view = new EditorView({
      parent: parent.current ?? undefined,
      doc: text,
      extensions: [
        extensions?.() ?? [],
        theme,
        lineNumbers(),
        // Tab is left alone, so that the keyboard can always leave the editor.
        keymap.of(defaultKeymap),
        hint ? placeholder(hint) : [],
        EditorState.readOnly.of(readOnly.peek()),
        EditorView.contentAttributes.of(() => ({ "aria-label": current.current.label, tabindex: "0" })),
        EditorView.updateListener.of((update) => {
          const step = stepOf(update);
          if (!update.docChanged || update.transactions.some((change) => change.annotation(fromOutside))) return;
          inOneStep(() => current.current.onChange(update.state.doc.toString()), step);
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
    // An empty transaction still redraws the label.
    if (before === after) return view?.dispatch({});
    // Only what differs is replaced, so that the cursor and the marks round it stay put.
    const changes = difference(before, after);
    const travelled = travelledFrom.peek() !== lastTravel.current;
    view?.dispatch({
      changes,
      annotations: fromOutside.of(true),
      selection: travelled ? { anchor: changes.from + changes.insert.length } : undefined,
      scrollIntoView: travelled,
    });
  }, [props.text, props.label]);

  const travel = travelledFrom.value;
  useLayoutEffect(() => void (lastTravel.current = travel), [travel]);

  return <div class="editor" ref={parent} />;
}
