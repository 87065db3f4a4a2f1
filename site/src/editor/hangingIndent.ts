import { Decoration, EditorView, MatchDecorator, ViewPlugin, type DecorationSet } from "@codemirror/view";

/** How far a wrapped line may hang, in columns. Each depth has a class. */
const depths = Array.from({ length: 29 }, (_, indent) => indent + 2);

const styles = EditorView.theme(
  Object.fromEntries(
    depths.map((columns) => [`.hang-${columns}`, { paddingLeft: `calc(6px + ${columns}ch)`, textIndent: `-${columns}ch` }]),
  ),
);

function hang({ state: { doc }, viewport }: EditorView): DecorationSet {
  const lines = [];
  for (let number = doc.lineAt(viewport.from).number; number <= doc.lineAt(viewport.to).number; number++) {
    const { from, text } = doc.line(number);
    // A tab's width depends on where the line starts, so a line that opens with one is left alone.
    if (!text.startsWith("\t"))
      lines.push(Decoration.line({ class: `hang-${depths[text.search(/[^ ]|$/)] ?? depths.at(-1)}` }).range(from));
  }
  return Decoration.set(lines);
}

/** A chain of calls and a line of CSV have no spaces, and would otherwise be cut in the middle of a word. */
const joints = new MatchDecorator({
  regexp: /\)(?=\.)|[(<](?=[A-Za-z])|>(?=[a-z])|[,;|](?=\S)|(?<=\w{12})\.(?=[A-Za-z])/g,
  decoration: Decoration.mark({ class: "joint" }),
});

const breakAtJoints = ViewPlugin.define(
  (view) => ({
    marks: joints.createDeco(view),
    update(change) {
      this.marks = joints.updateDeco(change, this.marks);
    },
  }),
  { decorations: ({ marks }) => marks },
);

/** Wraps long lines beneath their own indentation, so that a pasted file keeps its shape in a narrow pane. */
export const hangingIndent = [EditorView.lineWrapping, styles, EditorView.decorations.of(hang), breakAtJoints];
