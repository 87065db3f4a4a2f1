/** A txtar archive whose comment holds "key: value" lines: the form of the examples and of the error catalogue. */
export interface Archive {
  header: Record<string, string>;
  files: { name: string; text: string }[];
}

/** Reads "key: value" lines. An indented line continues the value before it, after `joiner`. */
export function readFields(text: string, joiner = " "): Record<string, string> {
  const lines = text.replace(/\n[ \t]+/g, joiner).matchAll(/^([\w-]+):(.*)$/gm);
  return Object.fromEntries(Array.from(lines, ([, key = "", value = ""]) => [key, value.trim()]));
}

export function readArchive(text: string): Archive {
  const [comment = "", ...rest] = text.split(/^-- (.+) --\n/m);
  const files: Archive["files"] = [];
  for (let i = 0; i < rest.length; i += 2) files.push({ name: rest[i] ?? "", text: rest[i + 1] ?? "" });
  return { header: readFields(comment), files };
}
