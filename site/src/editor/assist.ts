// Completion, hover and signature help. The engine answers all three.
import {
  autocompletion,
  insertCompletionText,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { Compartment, EditorState, StateEffect, StateField, type Extension } from "@codemirror/state";
import { EditorView, hoverTooltip, keymap, showTooltip, type Tooltip } from "@codemirror/view";
import { call } from "../engine/client.ts";
import { Offsets } from "../engine/offsets.ts";
import { job } from "../state/job.ts";
import { held, prepare } from "../state/run.ts";
import { t } from "../state/settings.ts";
import { hoverElement, proseElement, signatureElement } from "./tooltips.tsx";

async function ask(lane: string, state: EditorState, position: number) {
  if (held.peek()) return undefined;
  const source = new Offsets(state.doc.toString());
  try {
    const { request, data } = await prepare({ ...job.peek(), program: source.text });
    return { source, ...(await call("assist", { request, offset: source.toByte(position) }, data, lane)) };
  } catch {
    // Help is optional, and the run reports whatever is wrong with the engine.
    return undefined;
  }
}

/** An option's key or value, which has dots and hyphens, and is often remembered by its end. */
const isSetting = (kind?: string) => kind === "option" || kind === "value";

const manner = new Compartment();

/**
 * Enter must break the line unless the user is choosing. So a list that opens unasked matches only the starts of names, and
 * has a choice made only where nothing but one of its names can stand.
 */
function mannerFor({ explicit, state }: CompletionContext, from: number, firstKind?: string): Extension {
  const closedSet = firstKind === "method" || isSetting(firstKind) || /\$\(?"$/.test(state.sliceDoc(Math.max(0, from - 3), from));
  return autocompletion({ filterStrict: !explicit && !isSetting(firstKind), selectOnOpen: explicit || closedSet });
}

async function complete(context: CompletionContext): Promise<CompletionResult | null> {
  if (!context.explicit && !context.matchBefore(/[\w.-]|[($]["']|(?:^|[\s,=])'/)) return null;
  const help = await ask("complete", context.state, context.pos);
  if (!help?.completions) return null;
  const word = help.source.span(help.replace);
  const from = Math.min(word.from, context.pos);
  // The rest of the name goes too, but a `$` there is the start of the next expression.
  const tail = context.state.sliceDoc(context.pos, word.to).replace(/\$$/, "").length;
  context.view?.dispatch({ effects: manner.reconfigure(mannerFor(context, from, help.completions[0]?.kind)) });
  const options = help.completions.map(({ label, kind, insert, detail, help: about }): Completion => ({
    label,
    detail,
    apply: (view, _, start, end) => view.dispatch(insertCompletionText(view.state, insert, start, end + tail)),
    boost: kind === "column" ? 1 : 0,
    info: about ? () => proseElement(about) : undefined,
  }));
  return { from, options, validFor: isSetting(help.completions[0]?.kind) ? /^[\w.-]*$/ : /^\w*$/ };
}

const hover = hoverTooltip(async (view, position) => {
  const help = await ask("hover", view.state, position);
  const found = help?.hover;
  if (!found) return null;
  const { from, to } = help.source.span(found.range);
  return { pos: from, end: to, above: true, create: () => ({ dom: hoverElement(found) }) };
});

const setSignature = StateEffect.define<Tooltip | null>();

const signature = StateField.define<Tooltip | null>({
  create: () => null,
  update(tooltip, { effects, docChanged, selection, changes }) {
    const change = effects.find((effect) => effect.is(setSignature));
    if (change) return change.value;
    return !tooltip || (selection && !docChanged) ? null : { ...tooltip, pos: changes.mapPos(tooltip.pos) };
  },
  provide: (field) => showTooltip.from(field),
});

async function showSignature(view: EditorView): Promise<void> {
  const { state } = view;
  const pos = state.selection.main.head;
  const found = (await ask("signature", state, pos))?.signature;
  if (view.state.doc !== state.doc) return;
  view.dispatch({
    effects: setSignature.of(found ? { pos, above: true, create: () => ({ dom: signatureElement(found) }) } : null),
  });
}

function hideSignature(view: EditorView): boolean {
  if (view.state.field(signature)) view.dispatch({ effects: setSignature.of(null) });
  return false;
}

export const assist: Extension = [
  // A screen reader speaks the name of the list.
  EditorState.phrases.of({
    get Completions() {
      return t("Completions", "补全建议");
    },
  }),
  autocompletion({ override: [complete], icons: false }),
  manner.of([]),
  hover,
  signature,
  EditorView.updateListener.of(({ docChanged, transactions, state, view }) => {
    if (!docChanged) return;
    const { head } = state.selection.main;
    const opens = transactions.some((change) => change.isUserEvent("input.type")) && /[(,]/.test(state.sliceDoc(head - 1, head));
    if (opens || state.field(signature)) void showSignature(view);
  }),
  EditorView.domEventHandlers({ blur: (_, view) => hideSignature(view) }),
  keymap.of([
    { key: "Escape", run: hideSignature },
    { key: "Mod-Shift-Space", run: (view) => Boolean(showSignature(view)) },
  ]),
];
