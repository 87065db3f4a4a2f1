import { useEffect, useState } from "preact/hooks";
import type { Mapping } from "../../engine/api.ts";
import { touches } from "../../engine/ranges.ts";
import { opened } from "../../state/job.ts";
import { currentTick } from "../../state/player.ts";
import { latest, outdated, shown } from "../../state/run.ts";
import { t } from "../../state/settings.ts";
import { pointer } from "../../state/view.ts";
import { Icon } from "../../ui/Icon.tsx";
import { ends } from "./headings.ts";
import { MappingDiagram } from "./MappingDiagram.tsx";
import { Onward } from "./Onward.tsx";
import { passage } from "./wiring.ts";

const hasSurprise = ({ fields, columns }: Mapping) =>
  fields?.some(({ dropped }) => dropped) || columns?.some(({ fate }) => fate === "unfilled" || fate === "renamed");

/** A declared table whose columns only pass through has nothing to show that its CREATE TABLE does not. */
const isPlain = (mapping: Mapping) =>
  mapping.role === "source" && !mapping.kind && mapping.columns?.every(({ fate }) => fate === "kept");

/** One mapping at a time, so that the rows stay in view. It follows the mouse in the code, and the record being played. */
export function Mappings() {
  const [chosen, choose] = useState<number>();
  const run = latest.value?.answer.mappings || latest.value?.answer.outcome === "ran" ? latest.value : shown.value;
  const { mappings: all = [], steps = [], table } = run?.answer ?? {};
  useEffect(() => choose(undefined), [opened.value, table]);
  // A script may declare dozens of tables, so only those behind the one on show are offered.
  const mappings = all.filter((item) => !item.role || (item.feeds && !isPlain(item)));
  const tick = run === shown.value ? currentTick.value : undefined;
  const mapping =
    mappings.find(({ range }) => touches(range, pointer.value)) ??
    mappings.find((candidate) => passage(candidate, steps, tick).columns.size > 0) ??
    mappings[chosen ?? -1] ??
    mappings.find(({ failed }) => failed) ??
    mappings.find((item) => item.role && hasSurprise(item)) ??
    mappings.findLast(({ role }) => role === "sink") ??
    mappings.find(({ feeds }) => feeds) ??
    mappings[0];
  if (!mapping) return null;
  return (
    <>
      <div class="stack tight" data-stale={run !== latest.value || outdated.value || undefined}>
        {mappings.length > 1 && (
          <div class="row" role="group" aria-label={t("Mappings", "映射")}>
            {mappings.map((item, index) => (
              <button type="button" class="chip mono" key={index} aria-pressed={item === mapping} onClick={() => choose(index)}>
                {ends(item)[0]} <Icon name={item.failed ? "close" : "arrow"} /> {ends(item)[1]}
              </button>
            ))}
          </div>
        )}
        <MappingDiagram mapping={mapping} steps={steps} tick={tick} />
      </div>
      <Onward from={mapping} />
    </>
  );
}
