// Works out which row on the left each column is wired to, and what a record carries along the wires.
import type { Mapping, MappedColumn, Step, Tick } from "../../engine/api.ts";
import { touches } from "../../engine/ranges.ts";

/** What a column takes from, when it is no field: it gets a row of its own beneath the fields. */
export type Outside = "timestamp" | "clock" | "expression";

export interface Wire {
  /** A position among the fields, followed by the outside sources. */
  from: number;
  to: number;
  column: MappedColumn;
}

export function outsideSource({ fate, field, uses, remark }: MappedColumn, { role }: Mapping): Outside | undefined {
  if (field >= 0 || uses?.length) return undefined;
  // The remark on a failed column says what its expression is instead of a field.
  if (fate === "failed" && remark && !role) return "expression";
  if (fate === "proctime") return "clock";
  return fate === "rowtime" || fate === "metadata" ? "timestamp" : undefined;
}

export function wire(mapping: Mapping): { outside: Outside[]; wires: Wire[] } {
  const columns = mapping.columns ?? [];
  const outside = [...new Set(columns.flatMap((column) => outsideSource(column, mapping) ?? []))];
  const wires = columns.flatMap((column, to) => {
    const source = outsideSource(column, mapping);
    const origins = source
      ? [(mapping.fields?.length ?? 0) + outside.indexOf(source)]
      : column.field >= 0
        ? [column.field]
        : (column.uses ?? []);
    return origins.map((from) => ({ from, to, column }));
  });
  return { outside, wires };
}

/** A wire has room for a few characters, and of a timestamp those that change are the time of day. */
const brief = (value?: string | null) => value?.replace(/^\d{4}-\d\d-\d\d[ T](?=\d\d:)/, "") ?? "NULL";

/** The values, by name, that went into a mapping and came out of it during one tick. */
export function passage(mapping: Mapping, steps: Step[], tick: Tick | undefined) {
  // An insert's range holds its whole query, whose steps are not the mapping's.
  const inCall =
    mapping.role === "sink"
      ? []
      : steps.filter(({ range }) => touches(mapping.range, range.end) || touches(range, mapping.range.end - 1));
  const scan = inCall.find(({ kind }) => kind === "scan");
  const valuesAt = (step: Step | undefined) => {
    const emission = tick?.emissions?.find((row) => row.step === step?.id);
    return emission ? (step?.schema ?? []).map(({ name }, index) => [name, brief(emission.values?.[index])] as const) : [];
  };
  // A Schema's computed columns come from the steps that follow the scan within the same call.
  const made = scan ? inCall.filter(({ id, range }) => id >= scan.id && range.end <= mapping.range.end) : [];
  const entering = valuesAt(steps[scan?.inputs?.[0] ?? -1]);
  // An element without fields goes by another name in the stream than in the mapping.
  const sole = mapping.fields?.length === 1 && entering.length === 1 ? mapping.fields[0]?.name : undefined;
  return {
    fields: new Map(entering.map(([name, value]) => [sole ?? name, value])),
    columns: new Map(made.toReversed().flatMap(valuesAt)),
  };
}
