import { currentTick } from "../../state/player.ts";
import { latest, shown } from "../../state/run.ts";
import { t } from "../../state/settings.ts";
import { MappingDiagram } from "./MappingDiagram.tsx";

/** The mappings behind the table on show, and any that failed. The others are folded away. */
export function Mappings() {
  const run = latest.value?.answer.mappings || latest.value?.answer.outcome === "ran" ? latest.value : shown.value;
  const mappings = run?.answer.mappings ?? [];
  if (!run || mappings.length === 0) return null;
  const central = mappings.filter(({ feeds, failed }) => feeds || failed);
  const main = central.length > 0 ? central : mappings.slice(0, 1);
  const others = mappings.filter((mapping) => !main.includes(mapping));
  const draw = (list: typeof mappings) =>
    list
      .slice(0, 20)
      .map((mapping, index) => (
        <MappingDiagram
          key={index}
          mapping={mapping}
          steps={run.answer.steps ?? []}
          tick={run === shown.value ? currentTick.value : undefined}
        />
      ));
  return (
    <div class="stack" data-stale={run !== latest.value || undefined}>
      {draw(main)}
      {others.length > 0 && (
        <details>
          <summary>{t(`Other streams that become tables (${others.length})`, `其他转成表的流（${others.length}）`)}</summary>
          <div class="stack">{draw(others)}</div>
        </details>
      )}
    </div>
  );
}
