/**
 * Cuts the engine's prose at its Markdown code spans. The parts alternate between text and code, text first.
 * Nothing else in the prose is markup.
 */
export function splitCodeSpans(text: string): string[] {
  return text.split(/(?<!`)(`+)(?!`)(.+?)(?<!`)\1(?!`)/s).flatMap((part, index) => {
    if (index % 3 === 1) return [];
    return index % 3 === 2 ? part.replace(/^ (.*) $/s, "$1") : part;
  });
}
