// Draws the engine's answer over the code, and tells the store where the cursor and the mouse are.
import { setDiagnostics, type Diagnostic as Underline } from "@codemirror/lint";
import { Prec, StateEffect, StateField, type Extension } from "@codemirror/state";
import { Decoration, EditorView, keymap, ViewPlugin, type DecorationSet } from "@codemirror/view";
import { effect } from "@preact/signals";
import type { Range } from "../engine/api.ts";
import { isSomewhere, narrowest } from "../engine/ranges.ts";
import { applyFix } from "../state/job.ts";
import { latest, type Run } from "../state/run.ts";
import { cursor, justArrived, pointer, readOnly, reveal, spotlight } from "../state/view.ts";
import { proseElement } from "./tooltips.tsx";

/** A set of marks that is replaced whole, and follows edits in between. */
function layer() {
  const set = StateEffect.define<DecorationSet>();
  const field = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update: (marks, { effects, changes }) => effects.find((change) => change.is(set))?.value ?? marks.map(changes),
    provide: (marks) => EditorView.decorations.from(marks),
  });
  return { set, field };
}

const answerLayer = layer();
const spotLayer = layer();

/** Where the editor's file lies in a run's text. Undefined if the file has changed since that run. */
function locate(view: EditorView, run: Run | undefined, file: string | undefined) {
  if (!run) return undefined;
  const texts = [{ name: undefined, text: run.job.program }, ...(run.job.files ?? [])];
  const index = texts.findIndex(({ name }) => name === file);
  if (texts[index]?.text !== view.state.doc.toString()) return undefined;
  const base = texts.slice(0, index).reduce((sum, { text }) => sum + text.length + 1, 0);
  const { length } = view.state.doc;
  return {
    run,
    offset: (position: number) => run.source.toByte(base + position),
    /** The range in this file, as a list of one, or of none if it lies elsewhere. */
    spans(range: Range | undefined) {
      if (!isSomewhere(range)) return [];
      const { from, to } = run.source.span(range);
      return from < base || from > base + length ? [] : [{ from: from - base, to: Math.min(to - base, length) }];
    },
  };
}

type Place = NonNullable<ReturnType<typeof locate>>;

function decorate(place: Place, marks: { range: Range | undefined; class: string; title?: string }[]): DecorationSet {
  const decorations = marks.flatMap(({ range, title, ...look }) =>
    place
      .spans(range)
      .filter(({ from, to }) => from < to)
      .map(({ from, to }) => Decoration.mark({ ...look, attributes: title ? { title } : undefined }).range(from, to)),
  );
  return Decoration.set(decorations, true);
}

function drawAnswer(view: EditorView, place: Place): void {
  const { answer, source } = place.run;
  const underlines = (answer.diagnostics ?? []).flatMap(({ range, severity, unsupported, message, fixes }) =>
    place.spans(range).map((span): Underline => ({
      ...span,
      severity: severity === "note" || unsupported ? "info" : severity,
      message,
      renderMessage: () => proseElement(message),
      actions: readOnly.peek()
        ? []
        : fixes?.map((fix) => ({ name: fix.title.replaceAll("`", ""), apply: () => applyFix(fix, source) })),
    })),
  );
  const marks = decorate(place, [
    ...(answer.highlights ?? []).map(({ range, kind }) => ({ range, class: `token-${kind}` })),
    ...(answer.passedOver ?? []).map(({ range, reason }) => ({ range, class: "passed-over", title: reason })),
  ]);
  view.dispatch(setDiagnostics(view.state, underlines), { effects: answerLayer.set.of(marks) });
}

/** Scrolls a long program to its first error, or else to its mapping or a script's statement on show. */
function showWhatMatters(view: EditorView, place: Place): void {
  const { diagnostics, mappings, tables, table } = place.run.answer;
  const error = diagnostics?.find(({ severity }) => severity === "error");
  const [span] = place.spans(error?.range ?? tables?.find(({ id }) => id === table)?.statement ?? mappings?.[0]?.range);
  const { scrollTop, scrollHeight, clientHeight } = view.scrollDOM;
  if (!span || scrollHeight <= clientHeight) return;
  const { top, bottom } = view.lineBlockAt(span.from);
  if (top < scrollTop || bottom > scrollTop + clientHeight - 8)
    view.dispatch({ effects: EditorView.scrollIntoView(span.from, { y: "center" }) });
}

/** Applies the first fix of the problem at the cursor, or else of the first problem that has one. */
function fixFromKeyboard(): boolean {
  const run = latest.value;
  const fixable = run?.answer.diagnostics?.filter(({ fixes }) => fixes?.length) ?? [];
  const fix = (narrowest(fixable, cursor.value) ?? fixable[0])?.fixes?.[0];
  if (run && fix && !readOnly.value) applyFix(fix, run.source);
  return true;
}

export function marks(file: string | undefined): Extension {
  const here = (view: EditorView) => locate(view, latest.peek(), file);

  const follower = ViewPlugin.define((view) => {
    let alive = true;
    // A signal may change in the middle of the editor's own update, when it cannot take another.
    const watch = <T>(read: () => T, draw: (place: Place, value: T) => void) =>
      effect(() => {
        const value = read();
        queueMicrotask(() => {
          const place = alive ? here(view) : undefined;
          if (place) draw(place, value);
        });
      });
    const stops = [
      watch(
        () => latest.value,
        (place) => {
          drawAnswer(view, place);
          // By the next frame the problems have taken their room from the editor.
          if (justArrived.peek()) requestAnimationFrame(() => alive && here(view) && showWhatMatters(view, place));
          justArrived.value = false;
          if (view.hasFocus) cursor.value = place.offset(view.state.selection.main.head);
        },
      ),
      watch(
        () => spotlight.value,
        (place, range) => view.dispatch({ effects: spotLayer.set.of(decorate(place, [{ range, class: "spotlight" }])) }),
      ),
      watch(
        () => reveal.value,
        (place, wanted) => {
          for (const { from, to } of place.spans(wanted?.range)) {
            reveal.value = undefined;
            view.dispatch({ selection: { anchor: from, head: to }, effects: EditorView.scrollIntoView(from, { y: "center" }) });
            view.focus();
          }
        },
      ),
    ];
    return {
      destroy() {
        alive = false;
        for (const stop of stops) stop();
      },
    };
  });

  return [
    // The highest precedence nests innermost, so the engine's colours win inside strings.
    Prec.highest(answerLayer.field),
    spotLayer.field,
    follower,
    keymap.of([
      { key: "Mod-.", run: fixFromKeyboard },
      { key: "Alt-Enter", run: fixFromKeyboard },
    ]),
    EditorView.updateListener.of(({ selectionSet, docChanged, view }) => {
      if (selectionSet && !docChanged) cursor.value = here(view)?.offset(view.state.selection.main.head);
    }),
    EditorView.domEventHandlers({
      mousemove(event, view) {
        const position = view.posAtCoords(event);
        pointer.value = position === null ? undefined : here(view)?.offset(position);
      },
      mouseleave() {
        pointer.value = undefined;
      },
    }),
  ];
}
