// Works out which row on the left each column is wired to, and what a record carries along the wires.
import type { Mapping, MappedColumn, Step, Tick } from "../../engine/api.ts";
import { touches } from "../../engine/ranges.ts";

/** What a column takes from, when it is no field: it gets a row of its own beneath the fields. */
export type Outside = "timestamp" | "clock";

export interface Wire {
  /** A position among the fields, followed by the outside sources. */
  from: number;
  to: number;
  column: MappedColumn;
}

function outsideSource({ fate, field, uses }: MappedColumn): Outside | undefined {
  if (field >= 0 || uses?.length) return undefined;
  if (fate === "proctime") return "clock";
  return fate === "rowtime" || fate === "metadata" ? "timestamp" : undefined;
}

export function wire(mapping: Mapping): { outside: Outside[]; wires: Wire[] } {
  const columns = mapping.columns ?? [];
  const outside = [...new Set(columns.flatMap((column) => outsideSource(column) ?? []))];
  const wires = columns.flatMap((column, to) => {
    const source = outsideSource(column);
    const origins = source
      ? [(mapping.fields?.length ?? 0) + outside.indexOf(source)]
      : column.field >= 0
        ? [column.field]
        : (column.uses ?? []);
    return origins.map((from) => ({ from, to, column }));
  });
  return { outside, wires };
}

/** The values, by name, that went into a mapping and came out of it during one tick. */
export function passage(mapping: Mapping, steps: Step[], tick: Tick | undefined) {
  const inCall = steps.filter(({ range }) => touches(mapping.range, range.end) || touches(range, mapping.range.end - 1));
  const scan = inCall.find(({ kind }) => kind === "scan");
  const valuesAt = (step: Step | undefined) => {
    const emission = tick?.emissions?.find((row) => row.step === step?.id);
    return emission ? (step?.schema ?? []).map(({ name }, index) => [name, emission.values?.[index] ?? "NULL"] as const) : [];
  };
  // A Schema's computed columns come from the steps that follow the scan within the same call.
  const made = scan ? inCall.filter(({ id, range }) => id >= scan.id && range.end <= mapping.range.end) : [];
  return { fields: new Map(valuesAt(steps[scan?.inputs?.[0] ?? -1])), columns: new Map(made.toReversed().flatMap(valuesAt)) };
}
