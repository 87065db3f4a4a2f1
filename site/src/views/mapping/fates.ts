// How each kind of column and each mode is named and coloured.
import type { Fate, Mapping } from "../../engine/api.ts";
import { t } from "../../state/settings.ts";
import type { Tone } from "../../ui/controls.tsx";

export const fateTones: Record<Fate, Tone> = {
  kept: "accent",
  renamed: "renamed",
  rowtime: "time",
  proctime: "time",
  computed: "info",
  metadata: "info",
  failed: "error",
  pending: "plain",
  cast: "info",
  unfilled: "warning",
};

export function fateName(fate: Fate): string {
  return {
    kept: t("kept", "保留"),
    renamed: t("renamed", "改名"),
    rowtime: t("event time", "事件时间"),
    proctime: t("processing time", "处理时间"),
    computed: t("computed", "计算列"),
    metadata: t("metadata", "元数据"),
    failed: t("fails here", "在此失败"),
    pending: t("not reached", "未处理"),
    cast: t("cast", "类型转换"),
    unfilled: "NULL",
  }[fate];
}

export function modeName({ mode, role }: Mapping): string {
  if (role === "sink" && mode === "by-name") return t("By its list", "按列清单");
  if (role === "source" && mode === "derived") return t("No payload", "没有消息");
  return {
    "by-name": t("By name", "按名称"),
    "by-position": t("By position", "按位置"),
    derived: t("Every field", "全部字段"),
    schema: t("By Schema", "按 Schema"),
    atomic: t("One column", "单列"),
  }[mode];
}
