// The mapping diagram: a stream's fields, a payload's keys or a query's columns on the left, the table's columns on the right,
// and a wire for each.
import { Fragment } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Mapping, Step, Tick } from "../../engine/api.ts";
import { isSomewhere, touches } from "../../engine/ranges.ts";
import { generating, generator } from "../../state/generator.ts";
import { speed, tickMilliseconds } from "../../state/player.ts";
import { pointer, pointsAt, spotlight } from "../../state/view.ts";
import { Badge, Prose } from "../../ui/controls.tsx";
import { useWidth } from "../../ui/useWidth.ts";
import { CardHead, ColumnEntry, FieldEntry, OutsideSource } from "./entries.tsx";
import { fateTones, modeName } from "./fates.ts";
import { headings } from "./headings.ts";
import { curve, Wires, type Ports } from "./Wires.tsx";
import { passage, wire } from "./wiring.ts";

function measure(board: HTMLElement): Ports {
  const top = board.querySelector(".gap")?.getBoundingClientRect();
  const middles = (selector: string) =>
    Array.from(board.querySelectorAll(selector), (row) => {
      const box = row.getBoundingClientRect();
      return Math.round(box.top + box.height / 2 - (top?.top ?? 0));
    });
  return { left: middles(".inputs li"), right: middles(".outputs li"), width: Math.round(top?.width ?? 0) };
}

export function MappingDiagram({ mapping, steps, tick }: { mapping: Mapping; steps: Step[]; tick?: Tick }) {
  const [board] = useWidth<HTMLDivElement>();
  const [ports, setPorts] = useState<Ports>({ left: [], right: [], width: 0 });
  const [hoveredField, hoverField] = useState<number>();
  useLayoutEffect(() => {
    const measured = board.current && measure(board.current);
    if (measured && JSON.stringify(measured) !== JSON.stringify(ports)) setPorts(measured);
  });

  const fields = mapping.fields ?? [];
  const columns = mapping.columns ?? [];
  const heads = headings(mapping);
  const { outside, wires } = wire(mapping);
  const values = passage(mapping, steps, tick);
  const litColumn = (index: number) => {
    const range = columns[index]?.range;
    const inCode = isSomewhere(range) && (touches(range, pointer.value) || spotlight.value === range);
    return inCode || wires.some(({ from, to }) => to === index && from === hoveredField);
  };
  const litField = (index: number) => wires.some(({ from, to }) => from === index && litColumn(to));

  return (
    <figure
      class="mapping"
      aria-label={heads.label}
      data-role={mapping.role}
      style={{ "--tick": `${generating.value ? 1000 / generator.value.rate : tickMilliseconds / speed.value}ms` }}
    >
      <div class="board" ref={board} data-dense={Math.max(fields.length + outside.length, columns.length) > 3 || undefined}>
        <div class="inputs">
          <div class="card">
            <CardHead {...heads.from} />
            <ul class="plain-list">
              {fields.map((field, index) => (
                <li
                  key={index}
                  data-dropped={(field.dropped && !mapping.failed) || undefined}
                  data-lit={litField(index) || undefined}
                  data-tone="accent"
                  onMouseEnter={() => hoverField(index)}
                  onMouseLeave={() => hoverField(undefined)}
                >
                  <FieldEntry field={field} mapping={mapping} value={values.fields.get(field.name)} />
                </li>
              ))}
            </ul>
          </div>
          {outside.length > 0 && (
            <ul class="plain-list outside">
              {outside.map((source) => (
                <OutsideSource key={source} source={source} mapping={mapping} />
              ))}
            </ul>
          )}
        </div>
        <div class="gap">
          {ports.width > 0 && <Wires mapping={mapping} wires={wires} ports={ports} lit={litColumn} />}
          {/* A new key for each tick starts the journey again. */}
          <Fragment key={tick}>
            {wires.map(
              (line) =>
                values.columns.has(line.column.name) && (
                  <span
                    key={`${line.from}/${line.to}`}
                    class="traveller"
                    aria-hidden="true"
                    data-tone={fateTones[line.column.fate]}
                    style={{ offsetPath: `path("${curve(line, ports)}")` }}
                  >
                    {values.columns.get(line.column.name)}
                  </span>
                ),
            )}
          </Fragment>
        </div>
        <div class="outputs card" data-failed={mapping.failed}>
          <CardHead {...heads.to} />
          <ul class="plain-list">
            {columns.map((column, index) => (
              <li key={index} data-tone={fateTones[column.fate]} data-fate={column.fate} data-lit={litColumn(index) || undefined}>
                <ColumnEntry column={column} mapping={mapping} value={values.columns.get(column.name)} tick={tick} />
              </li>
            ))}
          </ul>
        </div>
      </div>
      {mapping.reason && (
        <figcaption {...pointsAt(isSomewhere(mapping.decider) ? mapping.decider : mapping.range)}>
          {mapping.mode && <Badge tone={mapping.failed ? "error" : "accent"}>{modeName(mapping)}</Badge>}
          <Prose text={mapping.reason} />
        </figcaption>
      )}
    </figure>
  );
}
