// What the two cards of a diagram are called.
import type { Mapping } from "../../engine/api.ts";
import { t } from "../../state/settings.ts";

export interface Heading {
  caption: string;
  name?: string;
  detail: string;
}

const counted = (count: number) => (count === 1 ? t("1 column", "1 列") : t(`${count} columns`, `${count} 列`));

export function headings(mapping: Mapping): { label: string; from: Heading; to: Heading } {
  const { role, stream, table, type, kind, failed, fields, columns } = mapping;
  const made = {
    caption: t("Table", "表"),
    name: table,
    detail: failed ? t("not created", "未能创建") : counted(columns?.length ?? 0),
  };
  switch (role) {
    case "source":
      return {
        label: t(`How ${table} gets its columns`, `${table} 的列从何而来`),
        from: { caption: kind ? t("Payload", "消息") : t("Rows", "行"), name: kind, detail: type },
        to: made,
      };
    case "sink":
      return {
        label: t(`How the query fills ${table}`, `查询如何填充 ${table}`),
        from: { caption: t("Query", "查询"), detail: counted(fields?.length ?? 0) },
        to: { caption: t("Sink", "目标表"), name: table, detail: type },
      };
    default:
      return {
        label: t(`How ${stream ?? "the stream"} becomes a table`, `${stream ?? "流"} 如何变成表`),
        from: { caption: t("Stream", "流"), name: stream, detail: type },
        to: made,
      };
  }
}

/** The two ends of a mapping, in a word each. */
export function ends({ role, stream, table, type, kind }: Mapping): [string, string] {
  const from = role === "sink" ? t("insert", "插入") : role === "source" ? kind || type : stream;
  return [from ?? t("stream", "流"), table ?? t("table", "表")];
}
