import type { Answer, Comparison } from "../../engine/api.ts";
import { call } from "../../engine/client.ts";
import { spell } from "../../numbers.ts";
import { pickRelease } from "../../state/job.ts";
import { latest, prepare } from "../../state/run.ts";
import { t } from "../../state/settings.ts";
import { readOnly } from "../../state/view.ts";
import { Callout } from "../../ui/Callout.tsx";
import { Badge, Button, Listing, Prose } from "../../ui/controls.tsx";
import { Grid } from "../../ui/Grid.tsx";
import { useAsync } from "../../ui/useAsync.ts";
import { exceptionText } from "../program/Problems.tsx";
import { verdict } from "./verdict.ts";

const visibleResult = ({ outcome, schema, rows, rowCount, error }: Answer) =>
  JSON.stringify([outcome, schema, rows, rowCount, error]);

const maxRows = 200;

const isFlinks = ({ outcome }: Answer) => outcome === "ran" || outcome === "rejected";
const isCut = ({ rowCount }: Answer) => rowCount > maxRows;

/** Rows past the listed ones may differ, so a cut list has no twin. */
const isTwin = (a: Answer, b: Answer) => isFlinks(a) && !isCut(a) && visibleResult(a) === visibleResult(b);

/** A sentence for each set of releases that give one answer, so that the odd one out shows without scrolling. */
function agreements(answers: Answer[]): string {
  const sentences = answers.map((answer) => {
    const twins = answers.filter((other) => isTwin(answer, other)).map(({ release }) => release);
    const last = twins.pop();
    return twins[0] === answer.release
      ? t(` ${twins.join(", ")} and ${last} agree.`, `${twins.join("、")} 与 ${last} 一致。`)
      : "";
  });
  return sentences.join("");
}

/** What the answers show, and no more: a release that tableplay has no verdict for neither agrees nor differs. */
function conclusion({ answers, same }: Comparison): { tone: "info" | "warning"; text: string } {
  const known = (answers ?? []).filter(isFlinks);
  const [first] = known;
  const unknown = (answers ?? [])
    .filter((answer) => !isFlinks(answer))
    .map(({ release }) => release)
    .join(", ");
  const info = (text: string) => ({ tone: "info" as const, text });
  if (!first) return info(t("Nothing ran, so there is nothing to compare.", "没有任何内容运行，因此无从比较。"));
  if (unknown && known.every((answer) => visibleResult(answer) === visibleResult(first)))
    return info(
      t(
        `tableplay has no answer for ${unknown}, so it cannot tell whether the releases agree.`,
        `tableplay 给不出 ${unknown} 上的结果，因此无法判断各个版本是否一致。`,
      ),
    );
  if (!same && known.every(({ outcome }) => outcome === "rejected") && !unknown)
    return {
      tone: "warning",
      text: t("It fails on every release, but not in the same way.", "在各个版本上都会失败，但方式不同。"),
    };
  if (!same) return { tone: "warning", text: t("The releases answer differently.", "各个版本的结果不同。") + agreements(known) };
  if (first.outcome === "rejected")
    return { tone: "warning", text: t("It fails in the same way on every release.", "在各个版本上都以同样的方式失败。") };
  if (isCut(first))
    return info(
      t(
        `Every release gives ${spell(first.rowCount)} changes, and the first ${maxRows} are the same. The rest were not compared.`,
        `各个版本都产生 ${spell(first.rowCount)} 条变更，前 ${maxRows} 条相同，其余未作比较。`,
      ),
    );
  return info(t("Every release gives the same answer.", "各个版本的结果相同。"));
}

/** `twin` is an earlier release whose answer is shown and looks the same. */
function Release({ answer, twin }: { answer: Answer; twin?: string }) {
  const { release, schema, rows = [], error, unsupported, checkedAgainst } = answer;
  const { tone, text } = verdict(answer);
  const explanation = !unsupported && answer.diagnostics?.find(({ severity }) => severity === "error")?.message;
  return (
    <section class="release stack tight" aria-label={`Flink ${release}`}>
      <div class="row">
        <h3>{release}</h3>
        <Badge tone={tone}>{text}</Badge>
        {release !== latest.value?.answer.release && !readOnly.value && (
          <span class="push">
            <Button look="quiet" onClick={() => pickRelease(release)}>
              {t(`Switch to ${release}`, `切换到 ${release}`)}
            </Button>
          </span>
        )}
      </div>
      {twin && <p>{t(`The same as on ${twin}.`, `与 ${twin} 相同。`)}</p>}
      {explanation && !twin && (
        <p>
          <Prose text={explanation} />
        </p>
      )}
      {error && !twin && <Listing text={exceptionText(error)} wrap />}
      {unsupported && (
        <p>
          <Prose text={unsupported} />
        </p>
      )}
      {schema && !error && !twin && (
        <Grid
          label={t(`Changelog on ${release}`, `${release} 上的变更日志`)}
          lead={t("op", "操作")}
          columns={schema}
          count={rows.length}
          row={(index) => ({ values: rows[index]?.values ?? [], lead: rows[index]?.kind })}
        />
      )}
      <p class="soft small">
        <Prose text={checkedAgainst} />
      </p>
    </section>
  );
}

export function ReleasesTab() {
  const run = latest.value;
  const { value, problem, pending, retry } = useAsync(async () => {
    if (!run) return undefined;
    const { request, data } = await prepare(run.job);
    return call("compare", { ...request, maxRows, skipFixes: true }, data, "run/compare");
  }, [run]);
  if (problem)
    return (
      <Callout tone="warning">
        {problem}
        <div>
          <Button onClick={retry}>{t("Compare again", "重新对比")}</Button>
        </div>
      </Callout>
    );
  if (!value) return <progress aria-label={t("Running on each release", "正在各个版本上运行")} />;
  const { tone, text } = conclusion(value);
  return (
    <div class="stack" aria-busy={pending}>
      <Callout tone={tone}>{text}</Callout>
      {value.answers?.map((answer, index, all) => (
        <Release
          key={answer.release}
          answer={answer}
          twin={all.slice(0, index).find((earlier) => isTwin(earlier, answer))?.release}
        />
      ))}
    </div>
  );
}
