import { useEffect, useState } from "preact/hooks";
import type { ExpressionTree, StatePart, Step } from "../../engine/api.ts";
import { call } from "../../engine/client.ts";
import { narrowest } from "../../engine/ranges.ts";
import { beyondTrace, emittedBy, played } from "../../state/player.ts";
import { latest, prepare, shown, stale, type Run } from "../../state/run.ts";
import { t } from "../../state/settings.ts";
import { cursor, pointsAt } from "../../state/view.ts";
import { Badge, Empty, Prose } from "../../ui/controls.tsx";
import { Grid } from "../../ui/Grid.tsx";
import { useAsync } from "../../ui/useAsync.ts";
import { ChangelogGrid } from "../result/Rows.tsx";
import { Pipeline } from "./Pipeline.tsx";

function State({ parts }: { parts: StatePart[] }) {
  if (parts.length === 0) return <p class="soft small">{t("This step holds no state now.", "这一步目前没有状态。")}</p>;
  return (
    <>
      {parts.map(({ title, columns, rows }) => (
        <div key={title} class="stack tight">
          <h4 class="caption">
            {t("State: ", "状态：")}
            <Prose text={title} />
          </h4>
          <Grid
            label={title}
            columns={(columns ?? []).map((name) => ({ name }))}
            count={rows?.length ?? 0}
            row={(index) => ({ values: rows?.[index] ?? [] })}
          />
        </div>
      ))}
    </>
  );
}

/** Later than any tick. */
const endOfRun = 2 ** 31 - 1;

/** A step's rows and its state, both at the player's moment. Beyond the trace, the rows too come from the engine. */
function Contents({ run, step }: { run: Run; step: Step }) {
  const beyond = beyondTrace.value;
  const after = beyond ? endOfRun : played.value;
  const { value, problem, pending } = useAsync(async () => {
    const { request, data } = await prepare(run.job);
    const inspect = { step: step.id, after };
    return call("run", { ...request, maxRows: 1, maxLate: 1, skipFixes: true, inspect }, data, "run/inspect");
  }, [run, step, after]);
  if (beyond && pending) return <p class="soft small">{t("Running to the end…", "正在运行到末尾…")}</p>;
  const rows = beyond ? (value?.stepRows ?? []) : emittedBy(step.id);
  return (
    <>
      <ChangelogGrid label={t("Rows so far", "目前的输出")} columns={step.schema ?? []} rows={rows} />
      {beyond && value && rows.length < step.emitted && (
        <p class="soft small">
          {t(
            `These are the first ${rows.length} of ${step.emitted} rows.`,
            `共 ${step.emitted} 行，这里是前 ${rows.length} 行。`,
          )}
        </p>
      )}
      {problem && <p class="soft">{problem}</p>}
      {value && (
        <div class="stack tight" data-stale={pending || undefined}>
          <State parts={value.state ?? []} />
        </div>
      )}
    </>
  );
}

function Branch({ node }: { node: ExpressionTree }) {
  return (
    <li>
      <div {...pointsAt(node.range)}>
        <code>
          <b>{node.label}</b>
        </code>{" "}
        <code class="soft">{node.type}</code>
      </div>
      {node.children && (
        <ul>
          {node.children.map((child, index) => (
            <Branch key={index} node={child} />
          ))}
        </ul>
      )}
    </li>
  );
}

function TreeAtCursor() {
  const [run, offset] = [latest.value, cursor.value];
  const { value } = useAsync(async () => {
    if (!run || offset === undefined) return undefined;
    const { request, data } = await prepare(run.job);
    return (await call("assist", { request, offset }, data, "run/tree")).tree;
  }, [run, offset]);
  return (
    <section class={value ? "stack tight at-cursor" : "stack tight"} aria-label={t("Expression at the cursor", "光标处的表达式")}>
      <h3 class="caption">{t("Expression at the cursor", "光标处的表达式")}</h3>
      {value ? (
        <ul class="tree" tabIndex={0}>
          <Branch node={value} />
        </ul>
      ) : (
        <p class="soft small">
          {t("Put the cursor in an expression to see the type of each part.", "把光标放到表达式中，即可查看各部分的类型。")}
        </p>
      )}
    </section>
  );
}

function Inspector({ run, steps }: { run: Run; steps: Step[] }) {
  const [chosen, choose] = useState<number>();
  const atCursor = narrowest(steps, cursor.value)?.id;
  useEffect(() => {
    if (atCursor !== undefined) choose(atCursor);
  }, [atCursor]);
  const step = steps[chosen ?? -1] ?? steps.at(-2) ?? steps[0];
  if (!step) return null;
  return (
    <div class="stack" data-stale={stale.value || undefined}>
      <Pipeline steps={steps} chosen={step.id} onChoose={choose} />
      <section class="stack tight" aria-label={t("The chosen step", "所选步骤")}>
        <div class="row">
          <h3 class="step-title">
            <code>{step.label}</code>
          </h3>
          <Badge tone={step.updates ? "renamed" : "accent"}>
            {step.updates ? t("updates earlier rows", "会更新之前的行") : t("only appends", "只追加")}
          </Badge>
        </div>
        {step.operator && <p class="operator mono soft">{step.operator}</p>}
        <Contents run={run} step={step} />
      </section>
      <TreeAtCursor />
    </div>
  );
}

export function StepsTab() {
  const run = shown.value;
  if (run?.answer.steps) return <Inspector run={run} steps={run.answer.steps} />;
  return (
    <>
      <Empty>{t("The steps appear once the program runs.", "程序能够运行后，这里会显示各个步骤。")}</Empty>
      <TreeAtCursor />
    </>
  );
}
