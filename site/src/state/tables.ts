// Which of a script's tables the cursor is at.
import { computed } from "@preact/signals";
import { edit } from "./job.ts";
import { latest } from "./run.ts";
import { cursor } from "./view.ts";

/** A statement set has several tables, of which this is the last that starts before the cursor. */
export const tableAtCursor = computed(() => {
  const at = cursor.value ?? -1;
  // The place after the semicolon counts too, since typing a statement ends there.
  const inStatement = (latest.value?.answer.tables ?? [])
    .filter(({ statement }) => statement && statement.start <= at && at <= statement.end + 1)
    .sort((a, b) => a.range.start - b.range.start);
  return inStatement.findLast(({ range }) => range.start <= at) ?? inStatement[0];
});

/** Reports whether the program is a script, in which the key that calls this has no other use. */
export function showTableAtCursor(): boolean {
  const table = tableAtCursor.peek()?.id;
  if (table !== undefined) edit({ table });
  return latest.peek()?.answer.language === "sql";
}
