// The job's steps, one on each line, joined by rails as in a commit graph.
import type { Step } from "../../engine/api.ts";
import { position } from "../../state/job.ts";
import { currentTick, emittedBy } from "../../state/player.ts";
import { t } from "../../state/settings.ts";
import { pointsAt } from "../../state/view.ts";
import { Badge } from "../../ui/controls.tsx";

/** The line height must agree with steps.css. */
const lineHeight = 30;
const laneWidth = 14;

/** Gives each step a lane that stays its own until its last consumer. */
function assignLanes(steps: Step[]): number[] {
  const lanes: number[] = [];
  const takenUntil: number[] = [];
  for (const { id } of steps) {
    const free = takenUntil.findIndex((until) => until <= id);
    const lane = free < 0 ? takenUntil.length : free;
    takenUntil[lane] = steps.findLast(({ inputs }) => inputs?.includes(id))?.id ?? id + 1;
    lanes.push(lane);
  }
  return lanes;
}

const countRows = (count: number) => (count === 1 ? t("1 row", "1 行") : t(`${count} rows`, `${count} 行`));

export function Pipeline({ steps, chosen, onChoose }: { steps: Step[]; chosen: number; onChoose(step: number): void }) {
  const lanes = assignLanes(steps);
  const x = (step: number) => 16 + (lanes[step] ?? 0) * laneWidth;
  const y = (step: number) => (step + 0.5) * lineHeight;
  const width = 32 + Math.max(...lanes) * laneWidth;
  const active = (id: number) => currentTick.value?.emissions?.some(({ step }) => step === id);
  return (
    <div class="pipeline">
      <ol class="plain-list" aria-label={t("Steps", "步骤")}>
        {steps.map(({ id, label, operator, stream, range, updates, emitted }) => (
          <li key={id}>
            <button
              type="button"
              aria-pressed={id === chosen}
              style={{ paddingLeft: `${width}px` }}
              onClick={() => onChoose(id)}
              {...pointsAt(range)}
            >
              <code title={operator}>
                {label} <span class="soft">{stream ?? operator}</span>
              </code>
              {updates && <Badge tone="renamed">{t("updates", "会更新")}</Badge>}
              <span class="soft small">{countRows(position.value === undefined ? emitted : emittedBy(id).length)}</span>
            </button>
          </li>
        ))}
      </ol>
      <svg width={width} height={steps.length * lineHeight} aria-hidden="true">
        {steps.flatMap(({ id, inputs = [] }) =>
          inputs.map((input) => (
            <path
              key={`${input}/${id}`}
              d={`M${x(input)} ${y(input)}V${y(id) - 20}C${x(input)} ${y(id) - 6} ${x(id)} ${y(id) - 14} ${x(id)} ${y(id)}`}
            />
          )),
        )}
        {steps.map(({ id }) => (
          <circle key={id} cx={x(id)} cy={y(id)} r="4.5" data-active={active(id) || undefined} />
        ))}
      </svg>
    </div>
  );
}
