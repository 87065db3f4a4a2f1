import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../state/settings.ts";

export interface GridRow {
  values: (string | null)[] | null;
  /** A changelog's row kind, or a record's number. */
  lead?: string;
  state?: "retraction" | "withdrawn";
  fresh?: boolean;
  chosen?: boolean;
  onChoose?: () => void;
}

interface Props {
  label: string;
  /** The heading of the rows' `lead` cells, if they have any. */
  lead?: string;
  columns: readonly { name: string; type?: string }[];
  count: number;
  row(index: number): GridRow;
  /** A row to keep in view. */
  follow?: number;
}

/** These two must agree with grid.css. */
const rowHeight = 28;
const windowRows = 16;
const overscan = 10;

function Value({ value }: { value: string | null }) {
  return value === null ? <i class="soft">NULL</i> : <>{value}</>;
}

function Row({ index, row: { values, lead, state, fresh, chosen, onChoose } }: { index: number; row: GridRow }) {
  const cells = [
    ...(lead === undefined
      ? []
      : [
          <span class="lead" data-kind={lead}>
            {lead}
          </span>,
        ]),
    ...(values ?? []).map((value) => <Value value={value} />),
  ];
  const titles = [...(lead === undefined ? [] : [null]), ...(values ?? [])];
  return (
    <tr
      aria-rowindex={index + 2}
      data-state={state}
      data-fresh={fresh || undefined}
      data-chosen={chosen || undefined}
      onClick={onChoose}
    >
      {cells.map((cell, column) => (
        <td key={column} title={(titles[column]?.length ?? 0) > 24 ? (titles[column] ?? "") : undefined}>
          {column === 0 && onChoose ? (
            <button type="button" aria-pressed={chosen ?? false} title={t("Trace this row", "追踪这一行")}>
              {cell}
            </button>
          ) : (
            cell
          )}
        </td>
      ))}
    </tr>
  );
}

/** A table that draws only the rows near the ones in view. */
export function Grid({ label, lead, columns, count, row, follow }: Props) {
  const scroller = useRef<HTMLDivElement>(null);
  const [top, setTop] = useState(0);
  const first = Math.max(0, Math.min(top, count - windowRows) - overscan);
  const end = Math.min(count, first + windowRows + 2 * overscan);

  useLayoutEffect(() => {
    const box = scroller.current;
    if (box && follow !== undefined) box.scrollTop = (follow + 3) * rowHeight - box.clientHeight;
  }, [follow]);

  const gap = (rows: number) => rows > 0 && <tr aria-hidden="true" style={{ height: `${rows * rowHeight}px` }} />;
  return (
    <div
      class="grid"
      ref={scroller}
      tabIndex={0}
      role="group"
      aria-label={label}
      onScroll={({ currentTarget }) => setTop(Math.floor(currentTarget.scrollTop / rowHeight))}
    >
      <table aria-label={label} aria-rowcount={count + 1} class={lead === undefined ? undefined : "led"}>
        <thead>
          <tr aria-rowindex={1}>
            {lead !== undefined && <th scope="col">{lead}</th>}
            {columns.map(({ name, type }, index) => (
              <th key={index} scope="col">
                {name}
                {type && (
                  <small title={type} style={{ minWidth: `max(100%, ${Math.min(type.length, 16) + 0.5}ch)` }}>
                    {type}
                  </small>
                )}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {gap(first)}
          {Array.from({ length: end - first }, (_, offset) => (
            <Row key={first + offset} index={first + offset} row={row(first + offset)} />
          ))}
          {gap(count - end)}
        </tbody>
      </table>
      {count === 0 && <p class="no-rows">{t("No rows", "没有行")}</p>}
    </div>
  );
}
