// The filter of the error catalogue and of the function reference.

/** An entry of the catalogue carries the patterns of Flink's messages, which are in Go's syntax. */
function matchesMessage(entry: HTMLElement, query: string): boolean {
  const patterns = entry.dataset.patterns?.split("\n") ?? [];
  return patterns.some((pattern) => pattern && new RegExp(pattern, "is").test(query));
}

function hasWords(entry: HTMLElement, query: string): boolean {
  const text = `${entry.textContent} ${entry.dataset.patterns?.replaceAll("\\", "") ?? ""}`.toLowerCase();
  // tableplay prints a code as error[code].
  const wanted = /\b(?:error|warning|note)\[([\w-]+)\]/.exec(query)?.[1] ?? query;
  return wanted
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}

export function startFilter(): void {
  const filter = document.querySelector<HTMLInputElement>("main input[type=search]");
  if (!filter) return;
  const apply = () => {
    for (const entry of document.querySelectorAll<HTMLElement>(".entries :is(li, tbody tr)"))
      entry.hidden = !hasWords(entry, filter.value) && !matchesMessage(entry, filter.value);
  };
  filter.hidden = false;
  filter.addEventListener("input", apply);
  // Going back restores the field's text, but not what it hid.
  addEventListener("pageshow", apply);
}
