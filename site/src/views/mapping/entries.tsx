// The rows of the diagram's cards.
import type { MappedColumn, MappedField, Mapping, Tick } from "../../engine/api.ts";
import { isSomewhere } from "../../engine/ranges.ts";
import { t } from "../../state/settings.ts";
import { pointsAt, reveal } from "../../state/view.ts";
import { Prose } from "../../ui/controls.tsx";
import { Icon } from "../../ui/Icon.tsx";
import { fateName } from "./fates.ts";
import type { Heading } from "./headings.ts";
import { outsideSource, type Outside } from "./wiring.ts";

/** A long name wraps, by preference between its words. */
const breakable = (name = "") => name.split(/(?<=[_.])|(?<=[a-z])(?=[A-Z])/).map((word) => [word, <wbr />]);

export function CardHead({ caption, name, detail }: Heading) {
  return (
    <div class="card-head">
      <span class="caption">{caption}</span>
      <b>{breakable(name)}</b>
      <small title={detail}>{detail}</small>
    </div>
  );
}

export function FieldEntry({ field, mapping, value }: { field: MappedField; mapping: Mapping; value?: string }) {
  const { name, type, example, dropped, metadata, range } = field;
  const unused = mapping.role ? t("no column", "没有对应列") : t("dropped", "丢弃");
  return (
    <div class="entry" {...pointsAt(range)}>
      <b>{breakable(name)}</b>
      {dropped && !mapping.failed && <span class="tag">{unused}</span>}
      {metadata && (
        <span class="tag" data-tone="info">
          {fateName("metadata")}
        </span>
      )}
      <small title={type || example}>{type || example}</small>
      {value !== undefined && <span class="value">{value}</span>}
    </div>
  );
}

export function OutsideSource({ source, mapping }: { source: Outside; mapping: Mapping }) {
  const column = mapping.columns?.find((candidate) => outsideSource(candidate, mapping) === source);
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
  const { name, type, fate, field, code, range, remark, watermark } = column;
  const origin = mapping.fields?.[field]?.name;
  return (
    <button
      type="button"
      class="entry"
      {...pointsAt(range)}
      onClick={() => (reveal.value = { range: isSomewhere(range) ? range : mapping.range })}
    >
      <b>{breakable(name || code)}</b>
      <span class={fate === "kept" ? "visually-hidden" : "tag"}>
        {mapping.role && fate === "renamed" ? t("other name", "名字不同") : fateName(fate)}
      </span>
      <small title={type || code}>
        {type || (name && !mapping.role && code?.split(/(?<=\))(?=\.)/).map((link) => [link, <wbr />]))}
      </small>
      {value !== undefined && (
        <span class="value arriving" key={tick}>
          {value}
        </span>
      )}
      {origin && <span class="visually-hidden">{t(`from ${origin}`, `来自 ${origin}`)}</span>}
      {mapping.role && fate === "computed" && <code class="remark">{code}</code>}
      {watermark && (
        <span class="remark" data-tone="time">
          {t("watermark", "水位线")} <code>{watermark}</code>
        </span>
      )}
      {remark && (
        // A wire from an outside source shows the same to the eye.
        <span class={outsideSource(column, mapping) ? "visually-hidden" : "remark"}>
          <Prose text={remark} />
        </span>
      )}
    </button>
  );
}
