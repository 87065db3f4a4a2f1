import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { colour, languages } from "../editor/syntax.ts";
import type { Language } from "../engine/api.ts";

/** Colouring more than this would hold up the page. */
const maxColoured = 50_000;

function drawLines(text: string, language: Language, original: string) {
  const known = new Set(original.split("\n"));
  const lines: ReturnType<typeof colour>[] = [[]];
  for (const piece of colour(text, languages[language])) {
    if (piece.text === "\n") lines.push([]);
    else lines.at(-1)?.push(piece);
  }
  return lines.map((pieces) => {
    const contents = [...pieces.map((piece) => <span class={piece.classes}>{piece.text}</span>), "\n"];
    const line = pieces.map((piece) => piece.text).join("");
    return known.has(line) ? (
      contents
    ) : (
      <ins style={{ "--hang": `${Math.min(line.search(/[^ ]|$/), 16) + 2}ch` }}>{contents}</ins>
    );
  });
}

/** A program to read, coloured as in the editor. Lines that `original` lacks are marked, and the last is scrolled to. */
export function Code({ text, language, original = text }: { text: string; language: Language; original?: string }) {
  const box = useRef<HTMLPreElement>(null);
  const contents = useMemo(
    () => (text.length > maxColoured ? text : drawLines(text, language, original)),
    [text, language, original],
  );
  useLayoutEffect(() => {
    const last = box.current?.querySelector<HTMLElement>("ins:last-of-type");
    if (box.current && last) box.current.scrollTop = last.offsetTop + 3 * last.offsetHeight - box.current.clientHeight;
  }, [text]);
  return (
    <pre class="listing code" tabIndex={0} ref={box}>
      <code>{contents}</code>
    </pre>
  );
}
