// Text into HTML, for the pages that the build writes.
import { splitCodeSpans } from "../src/codeSpans.ts";

export const escape = (text: string): string => text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

/** The engine's prose, in which only code spans are markup. */
export const prose = (text = ""): string =>
  splitCodeSpans(text)
    .map((part, index) => (index % 2 ? `<code>${escape(part)}</code>` : escape(part)))
    .join("");
