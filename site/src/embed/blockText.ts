// Reads the code out of the markup that a highlighter made of it.

/** Chroma (Hugo), Pygments (MkDocs, Sphinx), Rouge, Shiki and highlight.js. Hugo's default has a style and no class. */
const numbering = '.ln, .lnt, .linenos, .lineno, .line-number, .hljs-ln-numbers, [style*="user-select"]';

const isLineNumber = (element: Element) => element.matches(numbering) && /^\s*\d[\d\s]*$/.test(element.textContent);

function textOf(node: Node): string {
  if (node instanceof HTMLBRElement) return "\n";
  if (node instanceof Element && (node.matches("button") || isLineNumber(node))) return "";
  return node instanceof Text ? node.data : Array.from(node.childNodes, textOf).join("");
}

/** Returns the text of nodes, without line numbers, the indentation of the host's markup, or blank lines round it. */
export function blockText(nodes: Node[]): string {
  const lines = nodes
    .map(textOf)
    .join("")
    .replace(/^\s*\n/, "")
    .trimEnd()
    .split("\n");
  const margin = Math.min(...lines.filter((line) => line.trim()).map((line) => line.search(/\S/)));
  return lines.map((line) => line.slice(margin)).join("\n") + "\n";
}
