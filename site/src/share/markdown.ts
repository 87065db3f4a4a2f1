import type { Answer, State } from "../engine/api.ts";

const maxLines = 50;

/** Fences text with more backticks than any run inside it, so that nothing in it can end the block. */
function block(text: string, language = "text"): string {
  const fence = "`".repeat((text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length + 1), 3));
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}

function firstLines(lines: string[], total = lines.length): string {
  return [...lines.slice(0, maxLines), ...(total > maxLines ? [`… (${total - maxLines} more)`] : [])].join("\n");
}

/** An answer as plain text: Flink's exception, or the schema and the changelog. */
export function outcomeText({ error, unsupported, schema = [], rows = [], rowCount }: Answer): string {
  if (error) return error.class ? `${error.class}: ${error.message}` : error.message;
  if (unsupported) return `Not supported by tableplay: ${unsupported}`;
  const changes = rows
    .slice(0, maxLines)
    .map(({ kind, values }) => `${kind}[${(values ?? []).map((value) => value ?? "null").join(", ")}]`);
  return `${schema.map(({ name, type }) => `${name} ${type}`).join(", ")}\n${firstLines(changes, rowCount)}`;
}

const plainName = (name: string) => name.replace(/[^\p{L}\p{N}_.$-]/gu, "?");

/** A bug report: program, data, result and link. It is in English, the language of Flink's trackers. */
export function asMarkdown(state: State, answer: Answer, link: string): string {
  const parts = [
    `**Program** (Flink ${answer.release})`,
    block(state.program, answer.language),
    ...(state.files ?? []).flatMap(({ name, text }) => [`**File** \`${plainName(name)}\``, block(text, answer.language)]),
    ...(state.streams ?? []).flatMap(({ name, text }) => [
      `**Data of** \`${plainName(name)}\``,
      block(firstLines(text.trimEnd().split("\n"))),
    ]),
    "**Result**, as tableplay gives it",
    block(outcomeText(answer)),
    ...(answer.assumptions?.length ? ["**Assumed**", block(answer.assumptions.map(({ message }) => message).join("\n"))] : []),
    `[Open in tableplay](${link})`,
  ];
  return `${parts.join("\n\n")}\n`;
}
