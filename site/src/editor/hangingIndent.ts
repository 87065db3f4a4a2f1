import { Decoration, EditorView, type DecorationSet } from "@codemirror/view";

const maxColumns = 16;

function hang(view: EditorView): DecorationSet {
  const { doc } = view.state;
  const lines = [];
  for (let number = doc.lineAt(view.viewport.from).number; number <= doc.lineAt(view.viewport.to).number; number++) {
    const { from, text } = doc.line(number);
    // A tab's width depends on where the line starts, so a line that opens with one is left alone.
    const columns = text.startsWith("\t") ? 0 : Math.min(text.search(/[^ ]|$/), maxColumns) + 2;
    lines.push(
      Decoration.line({ attributes: { style: `padding-left: calc(6px + ${columns}ch); text-indent: -${columns}ch` } }).range(
        from,
      ),
    );
  }
  return Decoration.set(lines);
}

/** Wraps long lines beneath their own indentation, so that a pasted file keeps its shape in a narrow pane. */
export const hangingIndent = [EditorView.lineWrapping, EditorView.decorations.of(hang)];
