import { useState } from "preact/hooks";
import { touches } from "../../engine/ranges.ts";
import { currentTick } from "../../state/player.ts";
import { latest, outdated, shown } from "../../state/run.ts";
import { t } from "../../state/settings.ts";
import { pointer } from "../../state/view.ts";
import { Icon } from "../../ui/Icon.tsx";
import { MappingDiagram } from "./MappingDiagram.tsx";
import { passage } from "./wiring.ts";

/** One mapping at a time, so that the rows stay in view. It follows the mouse in the code, and the record being played. */
export function Mappings() {
  const [chosen, choose] = useState<number>();
  const run = latest.value?.answer.mappings || latest.value?.answer.outcome === "ran" ? latest.value : shown.value;
  const { mappings = [], steps = [] } = run?.answer ?? {};
  const tick = run === shown.value ? currentTick.value : undefined;
  const mapping =
    mappings.find(({ range }) => touches(range, pointer.value)) ??
    mappings.find((candidate) => passage(candidate, steps, tick).columns.size > 0) ??
    mappings[chosen ?? -1] ??
    mappings.find(({ failed }) => failed) ??
    mappings.find(({ feeds }) => feeds) ??
    mappings[0];
  if (!mapping) return null;
  return (
    <div class="stack tight" data-stale={run !== latest.value || outdated.value || undefined}>
      {mappings.length > 1 && (
        <div class="row" role="group" aria-label={t("Mappings", "映射")}>
          {mappings.map((item, index) => (
            <button type="button" class="chip mono" key={index} aria-pressed={item === mapping} onClick={() => choose(index)}>
              {item.stream ?? t("stream", "流")} <Icon name={item.failed ? "close" : "arrow"} /> {item.table ?? t("table", "表")}
            </button>
          ))}
        </div>
      )}
      <MappingDiagram mapping={mapping} steps={steps} tick={tick} />
    </div>
  );
}
