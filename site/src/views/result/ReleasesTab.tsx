import type { Answer } from "../../engine/api.ts";
import { call } from "../../engine/client.ts";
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

/** Rows past the listed ones may differ, so a cut list has no twin. */
const isTwin = (a: Answer, b: Answer) => a.rowCount === (a.rows?.length ?? 0) && visibleResult(a) === visibleResult(b);

/** `twin` is an earlier release whose answer is shown and looks the same. */
function Release({ answer, twin }: { answer: Answer; twin?: string }) {
  const { release, schema, rows = [], error, unsupported, checkedAgainst } = answer;
  const { tone, text } = verdict(answer);
  const explanation = error && answer.diagnostics?.find(({ severity }) => severity === "error")?.message;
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
  const { value, problem, pending } = useAsync(async () => {
    if (!run) return undefined;
    const { request, data } = await prepare(run.job);
    return call("compare", { ...request, maxRows: 200, skipFixes: true }, data, "run/compare");
  }, [run]);
  if (problem) return <Callout tone="warning">{problem}</Callout>;
  if (!value) return <progress aria-label={t("Running on each release", "正在各个版本上运行")} />;
  return (
    <div class="stack" aria-busy={pending}>
      <Callout tone={value.same ? "info" : "warning"}>
        {value.same
          ? t("Every release gives the same answer.", "各个版本的结果相同。")
          : t("The releases answer differently.", "各个版本的结果不同。")}
      </Callout>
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
