// The contents of the editor's tooltips, as elements that CodeMirror can place.
import { render, type ComponentChild } from "preact";
import type { Hover, Signature } from "../engine/api.ts";
import { Prose } from "../ui/controls.tsx";

function element(className: string, contents: ComponentChild): HTMLElement {
  const box = document.createElement("div");
  box.className = className;
  render(contents, box);
  return box;
}

export const proseElement = (text: string): HTMLElement => element("", <Prose text={text} />);

export const hoverElement = ({ title, type, help }: Hover): HTMLElement =>
  element(
    "editor-help",
    <>
      <code>
        <b>{title}</b>
        {type && `: ${type}`}
      </code>
      {help && <Prose text={help} />}
    </>,
  );

export function signatureElement({ name, parameters, active, help }: Signature): HTMLElement {
  const list = (parameters ?? []).map((parameter, index) => [
    index > 0 && ", ",
    index === active ? (
      <u>
        <b>{parameter}</b>
      </u>
    ) : (
      parameter
    ),
  ]);
  return element(
    "editor-help signature",
    <>
      <code>
        {name}({list})
      </code>
      {help && <Prose text={help} />}
    </>,
  );
}
