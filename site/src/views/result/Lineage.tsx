// The records behind an output row, or what became of one record.
import { useLayoutEffect, useRef } from "preact/hooks";
import { ticks } from "../../state/player.ts";
import { shown } from "../../state/run.ts";
import { t } from "../../state/settings.ts";
import { pointsAt, traced } from "../../state/view.ts";
import { Badge, IconButton, Prose } from "../../ui/controls.tsx";
import { describeTick, spellValues } from "./spelling.ts";

const maxListed = 100;

function Sources({ from }: { from: number[] }) {
  if (from.length === 0) return <p class="soft">{t("No record lies behind this row.", "这一行不来自任何记录。")}</p>;
  return (
    <div class="row">
      {from.slice(0, maxListed).map((index) => {
        const tick = ticks.value[index];
        return (
          tick && (
            <button type="button" class="chip" key={index} onClick={() => (traced.value = { tick: index })}>
              {describeTick(tick)}
            </button>
          )
        );
      })}
      {from.length > maxListed && (
        <span class="soft">{t(`And ${from.length - maxListed} more.`, `另有 ${from.length - maxListed} 条。`)}</span>
      )}
    </div>
  );
}

function Journey({ record }: { record: number }) {
  const steps = shown.value?.answer.steps ?? [];
  const stops = ticks.value.flatMap(({ emissions = [], drops = [] }, index) => [
    ...emissions
      .filter(({ from }) => from?.includes(record) ?? index === record)
      .map(({ step, kind, values }) => ({
        step,
        outcome: (
          <code>
            {kind} ({spellValues(values)})
          </code>
        ),
      })),
    ...drops
      .filter(({ from }) => from?.includes(record) ?? index === record)
      .map(({ step, late, reason }) => ({
        step,
        outcome: (
          <span>
            <Badge tone="error">{late ? t("late", "迟到") : t("dropped", "丢弃")}</Badge> <Prose text={reason} />
          </span>
        ),
      })),
  ]);
  return (
    <ol class="plain-list journey">
      {stops.slice(0, maxListed).map(({ step, outcome }, index) => (
        <li key={index} {...(steps[step] && pointsAt(steps[step].range))}>
          <span class="soft">{steps[step]?.label}</span>
          {outcome}
        </li>
      ))}
    </ol>
  );
}

export function Lineage() {
  const choice = traced.value;
  const panel = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    // The panel takes its room from the rows, and may cover the one that was pressed.
    if (choice && "row" in choice)
      document
        .querySelector(".result tr[data-chosen]:focus-within, .result tr[data-chosen]:hover")
        ?.scrollIntoView({ block: "nearest" });
    // A record's journey is read from its end.
    if (panel.current) panel.current.scrollTop = choice && "tick" in choice ? panel.current.scrollHeight : 0;
  }, [choice]);
  if (!choice) return null;
  const tick = "tick" in choice ? ticks.value[choice.tick] : undefined;
  return (
    <section ref={panel} class="lineage stack tight" aria-label={t("Lineage", "数据血缘")} aria-live="polite" tabIndex={0}>
      <div class="lineage-head">
        <h3>
          {"row" in choice ? t("The records behind", "这一行来自哪些记录：") : t("What became of", "这条记录的去向：")}{" "}
          <code>{"row" in choice ? `${choice.row.kind} (${spellValues(choice.row.values)})` : tick && describeTick(tick)}</code>
        </h3>
        <IconButton icon="close" label={t("Close", "关闭")} onClick={() => (traced.value = undefined)} />
      </div>
      {"row" in choice ? <Sources from={choice.row.from ?? []} /> : <Journey record={choice.tick} />}
    </section>
  );
}
