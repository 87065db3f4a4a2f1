import type { Mapping, Step } from "../../engine/api.ts";
import { touches } from "../../engine/ranges.ts";
import { shown, stale } from "../../state/run.ts";
import { t } from "../../state/settings.ts";
import { tab } from "../../state/view.ts";
import { Icon } from "../../ui/Icon.tsx";
import { tableName } from "../result/verdict.ts";

/** The steps between the diagram's table and the rows beneath it, which are often another table's. */
export function Onward({ from }: { from: Mapping }) {
  const { steps = [], mappings = [], table } = shown.value?.answer ?? {};
  const mapped = ({ range }: Step) => mappings.some((mapping) => mapping.role !== "sink" && touches(mapping.range, range.end));
  const later = steps.slice(steps.findIndex(mapped), -1).filter((step) => step.operator && !mapped(step));
  if (from.role === "sink" || !steps.some(mapped) || later.length === 0) return null;
  const labels = later.map(({ label }) => label).filter((label, index, all) => label !== all[index - 1]);
  return (
    <p class="onward" data-stale={stale.value || undefined}>
      <Icon name="arrow" />
      <button type="button" title={t("See each step", "查看每一步")} onClick={() => (tab.value = "steps")}>
        {t("Then", "再经过")}{" "}
        <span class="prose-text">{labels.map((label, index) => [index > 0 && " ", <code>{label}</code>])}</span>
        {t(" to give", " 得到")} <b class="mono">{tableName(table)}</b>
      </button>
    </p>
  );
}
