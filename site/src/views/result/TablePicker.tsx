// The menu of a program's tables, and in a script the way from the cursor to its statement's table.
import type { Answer, TableInfo, TableKind } from "../../engine/api.ts";
import { edit } from "../../state/job.ts";
import { t } from "../../state/settings.ts";
import { tableAtCursor } from "../../state/tables.ts";
import { Icon } from "../../ui/Icon.tsx";
import { tableName } from "./verdict.ts";

const groups = (): [TableKind, string, string][] => [
  ["source", t("Sources", "源表"), t("Source", "源表")],
  ["view", t("Views", "视图"), t("View", "视图")],
  ["query", t("Queries", "查询"), t("Query", "查询")],
  ["sink", t("Sinks", "目标表"), t("Sink", "目标表")],
];

function choice({ id, use, blocked, kind, line }: TableInfo) {
  const detail = kind ? !id.startsWith("line ") && t(`line ${line}`, `第 ${line} 行`) : use;
  return (
    <option key={id} value={id}>
      {[tableName(id), detail, blocked && t("cannot run", "无法运行")].filter(Boolean).join(" · ")}
    </option>
  );
}

function grouped(tables: TableInfo[]) {
  return groups().map(([kind, label]) => {
    const members = tables.filter((table) => table.kind === kind).sort((a, b) => a.range.start - b.range.start);
    return members.length > 0 && <optgroup label={label}>{members.map(choice)}</optgroup>;
  });
}

export function TablePicker({ answer: { tables = [], table, language } }: { answer: Answer }) {
  if (tables.length < 2) return null;
  const pointed = tableAtCursor.value?.id;
  const shownKind = tables.find(({ id }) => id === table)?.kind;
  const label = t("Table to show", "显示的表");
  return (
    <div class="push row small table-picker">
      {pointed !== undefined && pointed !== table && (
        <button
          type="button"
          class="chip"
          title={t("The table of the statement at the cursor (Ctrl+Enter)", "光标所在语句的表（Ctrl+Enter）")}
          onClick={() => edit({ table: pointed })}
        >
          <Icon name="arrow" /> {t("Show", "显示")} <span class="mono">{tableName(pointed)}</span>
        </button>
      )}
      <label class="row">
        <span class="soft">{groups().find(([kind]) => kind === shownKind)?.[2] ?? label}</span>
        <select class="mono" aria-label={label} value={table} onChange={(event) => edit({ table: event.currentTarget.value })}>
          {language === "sql" ? grouped(tables) : tables.map(choice)}
        </select>
      </label>
    </div>
  );
}
