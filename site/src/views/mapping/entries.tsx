// The rows of the diagram that are more than a name and a type.
import type { MappedColumn, Mapping, Tick } from "../../engine/api.ts";
import { isSomewhere } from "../../engine/ranges.ts";
import { t } from "../../state/settings.ts";
import { pointsAt, reveal } from "../../state/view.ts";
import { Prose } from "../../ui/controls.tsx";
import { Icon } from "../../ui/Icon.tsx";
import { fateName } from "./fates.ts";
import { outsideSource, type Outside } from "./wiring.ts";

export function OutsideSource({ source, mapping }: { source: Outside; mapping: Mapping }) {
  const column = mapping.columns?.find((candidate) => outsideSource(candidate) === source);
  if (column && source === "expression") {
    return (
      <li data-tone="error" {...pointsAt(column.range)}>
        <span>
          <span class="caption">{t("Not a field", "不是字段")}</span>
          <Prose text={column.remark ?? ""} />
        </span>
      </li>
    );
  }
  return (
    <li data-tone="time">
      <Icon name="clock" />
      {source === "clock" ? t("system clock", "机器时钟") : t("record timestamp", "记录时间戳")}
    </li>
  );
}

interface ColumnProps {
  column: MappedColumn;
  mapping: Mapping;
  /** What arrives in the column during `tick`. */
  value?: string;
  tick?: Tick;
}

export function ColumnEntry({ column, mapping, value, tick }: ColumnProps) {
  const { name, type, fate, field, code, range, remark } = column;
  const origin = mapping.fields?.[field]?.name;
  return (
    <button
      type="button"
      class="entry"
      {...pointsAt(range)}
      onClick={() => (reveal.value = { range: isSomewhere(range) ? range : mapping.range })}
    >
      <b title={name || code}>{name || code}</b>
      <span class={fate === "kept" ? "visually-hidden" : "tag"}>{fateName(fate)}</span>
      <small title={type || code}>{type || (name && code?.split(/(?<=\))(?=\.)/).map((link) => [link, <wbr />]))}</small>
      {value !== undefined && (
        <span class="value arriving" key={tick}>
          {value}
        </span>
      )}
      {origin && <span class="visually-hidden">{t(`from ${origin}`, `来自 ${origin}`)}</span>}
      {remark && (
        // A wire from an outside source shows the same to the eye.
        <span class={outsideSource(column) ? "visually-hidden" : "remark"}>
          <Prose text={remark} />
        </span>
      )}
    </button>
  );
}
