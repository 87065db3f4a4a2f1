// The changelog, beside the table that it leaves.
import type { Answer, Change, Column } from "../../engine/api.ts";
import { call } from "../../engine/client.ts";
import { spell } from "../../numbers.ts";
import { startDownload } from "../../state/downloads.ts";
import { job, position } from "../../state/job.ts";
import { changelog, currentIndex, isRetraction, table, type TracedChange } from "../../state/player.ts";
import { prepare, shown, stale } from "../../state/run.ts";
import { t } from "../../state/settings.ts";
import { traced } from "../../state/view.ts";
import { Listing } from "../../ui/controls.tsx";
import { Grid, type GridRow } from "../../ui/Grid.tsx";
import { Icon } from "../../ui/Icon.tsx";

function traceable(row: TracedChange): GridRow {
  const choice = traced.value;
  const chosen = choice && ("tick" in choice ? row.from?.includes(choice.tick) : choice.row.values === row.values);
  return {
    values: row.values,
    fresh: row.tick !== undefined && row.tick === currentIndex.value,
    chosen,
    onChoose: row.from && (() => (traced.value = choice && "row" in choice && chosen ? undefined : { row })),
  };
}

const isMoving = () => position.value !== undefined || Boolean(shown.value?.job.events?.length);

export function ChangelogGrid({ label, columns, rows }: { label: string; columns: readonly Column[]; rows: TracedChange[] }) {
  const draw = (index: number): GridRow => {
    const row = rows[index];
    return row ? { ...traceable(row), lead: row.kind, state: isRetraction(row) ? "retraction" : undefined } : { values: [] };
  };
  return (
    <Grid
      label={label}
      lead={t("op", "操作")}
      columns={columns}
      count={rows.length}
      row={draw}
      follow={isMoving() ? rows.length - 1 : undefined}
    />
  );
}

/** Downloads the result of the job as it stands, which the rows on show may be an instant behind. */
function download(format: string, final: boolean): Promise<void> {
  return startDownload(`${final ? "table" : "changelog"}.${format}`, async (lane) => {
    const { request, data } = await prepare(job.peek());
    return (await call("download", { request, format, final }, data, lane)).text;
  });
}

function Remainder({ listed, total }: { listed: number; total: number }) {
  if (listed >= total || position.value !== undefined) return null;
  return (
    <p class="soft small">
      {t(`The first ${spell(listed)} are listed. A download has all.`, `仅列出前 ${spell(listed)} 行，下载可得到全部。`)}
    </p>
  );
}

function Heading({ title, count, final }: { title: string; count: number; final: boolean }) {
  return (
    <div class="rows-head">
      <h3 class="caption">{title}</h3>
      <span class="soft small count">{spell(count)}</span>
      {[
        ["csv", "CSV"],
        ["jsonl", "JSONL"],
      ].map(([format = "", name]) => (
        <button
          type="button"
          key={format}
          class="download"
          aria-label={t(`Download ${title} as ${name}`, `将${title}下载为 ${name}`)}
          disabled={stale.value}
          onClick={() => void download(format, final)}
        >
          <Icon name="download" />
          {name}
        </button>
      ))}
    </div>
  );
}

/** About how many pixels the result's columns need, going by its first rows. */
function roomFor({ schema = [], rows = [] }: Answer): number {
  const sample = rows.slice(0, 50);
  const widths = schema.map(({ name, type }, column) =>
    Math.max(Math.min(type.length, 16) * 0.8, name.length, ...sample.map(({ values }) => values?.[column]?.length ?? 4)),
  );
  return Math.max(
    200,
    widths.reduce((sum, characters) => sum + 20 + 7.6 * characters, 4),
  );
}

/** What the row kinds of a changelog mean, once there is more to it than inserts. */
function Legend({ rows }: { rows: readonly Change[] }) {
  const kinds = new Set(rows.map(({ kind }) => kind));
  if (kinds.size < 2) return null;
  const meanings = [
    ["+I", t("insert", "插入")],
    ["-U", t("old row", "更新前")],
    ["+U", t("new row", "更新后")],
    ["-D", t("delete", "删除")],
  ] as const;
  return (
    <p class="row-kinds soft">
      {meanings.map(
        ([kind, meaning]) =>
          kinds.has(kind) && (
            <span key={kind}>
              <b class="mono">{kind}</b> {meaning}
            </span>
          ),
      )}
    </p>
  );
}

export function Rows() {
  const run = shown.value;
  if (!run) return null;
  const { schema = [], rowCount, finalCount = 0 } = run.answer;
  const rows = table.value;
  // A plan is one cell of many lines, which a grid would cut short.
  const text = schema.length === 1 && rowCount === 1 ? rows[0]?.values?.[0] : undefined;
  if (text?.startsWith("== ")) return <Listing text={text} />;
  const left = rows.filter(({ withdrawn }) => withdrawn === undefined).length;
  const countOf = (listed: number, total: number) => (position.value === undefined ? Math.max(listed, total) : listed);
  const draw = (index: number): GridRow => {
    const row = rows[index];
    return row ? { ...traceable(row), state: row.withdrawn === undefined ? undefined : "withdrawn" } : { values: [] };
  };
  return (
    <div
      class="rows"
      data-moving={isMoving() || undefined}
      data-stale={stale.value || undefined}
      style={{ "--width": `${roomFor(run.answer)}px` }}
    >
      <div class="stack tight">
        <Heading title={t("Changelog", "变更日志")} count={countOf(changelog.value.length, rowCount)} final={false} />
        <ChangelogGrid label={t("Changelog", "变更日志")} columns={schema} rows={changelog.value} />
        <Legend rows={changelog.value} />
        <Remainder listed={changelog.value.length} total={rowCount} />
      </div>
      <div class="stack tight">
        <Heading title={t("Table", "结果表")} count={countOf(left, finalCount)} final />
        <Grid label={t("Table", "结果表")} columns={schema} count={rows.length} row={draw} />
        <Remainder listed={left} total={finalCount} />
      </div>
    </div>
  );
}
