// The program in another syntax, and as a Maven project.
import { strToU8, zipSync } from "fflate";
import { useState } from "preact/hooks";
import { dslReleases } from "../../engine/api.ts";
import { call } from "../../engine/client.ts";
import { startDownload } from "../../state/downloads.ts";
import { edit, job } from "../../state/job.ts";
import { latest, prepare } from "../../state/run.ts";
import { t } from "../../state/settings.ts";
import { downloadTestCase } from "../../state/test-case.ts";
import { readOnly } from "../../state/view.ts";
import { Callout } from "../../ui/Callout.tsx";
import { Code } from "../../ui/Code.tsx";
import { Button, Prose, Segmented } from "../../ui/controls.tsx";
import { CopyButton } from "../../ui/CopyButton.tsx";
import { useAsync } from "../../ui/useAsync.ts";
import { LineLink } from "../program/Problems.tsx";

function Syntaxes() {
  const [syntax, setSyntax] = useState("java");
  const run = latest.value;
  const { value, problem, pending } = useAsync(async () => {
    if (!run) return undefined;
    const { request, data } = await prepare(run.job);
    return call("convert", { request, syntax }, data, "run/convert");
  }, [run, syntax]);
  const unchanged = value?.program === job.value.program;
  return (
    <section class="stack">
      <div class="row">
        <h3 class="caption">{t("The same program in", "同一个程序的另一种写法")}</h3>
        <Segmented
          label={t("Syntax", "语法")}
          value={syntax}
          onChange={setSyntax}
          options={[
            ["string", t("Strings", "字符串")],
            ["java", "Java DSL"],
            ["scala", "Scala"],
          ]}
        />
      </div>
      {problem && (
        <Callout tone="warning">
          <Prose text={problem} />
        </Callout>
      )}
      {value && (
        <>
          <Code text={value.program} language={value.language} original={run?.job.program} />
          {value.remarks?.map(({ line, range, message }, index) => (
            <Callout key={index} tone="warning">
              <p>
                <LineLink line={line} range={range} /> <Prose text={message} />
              </p>
            </Callout>
          ))}
          <div class="row">
            {!readOnly.value && !unchanged && (
              <Button
                look="primary"
                icon="check"
                disabled={pending || run?.job !== job.value}
                onClick={() =>
                  edit({ program: value.program, language: value.language, release: value.release ?? run?.answer.release })
                }
              >
                {value.release
                  ? t(`Use this form, on ${value.release}`, `改用这种写法（${value.release}）`)
                  : t("Use this form", "改用这种写法")}
              </Button>
            )}
            <CopyButton label={t("Copy", "复制")} text={value.program} />
            {unchanged && <span class="soft small">{t("Nothing changes in this form.", "这种写法下没有任何改动。")}</span>}
          </div>
        </>
      )}
    </section>
  );
}

const downloadProject = (release: string) =>
  startDownload("flink-job.zip", async (lane) => {
    const { request, data } = await prepare(job.value);
    const { files } = await call("export", { ...request, release }, data, lane);
    return zipSync(Object.fromEntries((files ?? []).map(({ name, text }) => [`flink-job/${name}`, strToU8(text)])));
  });

function Export() {
  return (
    <section class="stack tight export">
      <h3 class="caption">{t("Take it to Flink", "在 Flink 上运行")}</h3>
      <p class="soft">
        {t(
          "A Maven project with the program and its data. It runs with one command, and builds a jar for a cluster.",
          "包含程序和数据的 Maven 项目。一条命令即可运行，也可以打包成 jar 提交到集群。",
        )}
      </p>
      <div class="row">
        {dslReleases.map((release) => (
          <Button key={release} icon="download" onClick={() => void downloadProject(release)}>
            {t(`Project for Flink ${release}`, `Flink ${release} 项目`)}
          </Button>
        ))}
      </div>
    </section>
  );
}

function TestCase() {
  const run = latest.value;
  const ready = run?.job === job.value && run.answer.outcome === "ran";
  return (
    <section class="stack tight export">
      <h3 class="caption">{t("Keep it as a test", "保存为测试")}</h3>
      <p class="soft">
        <Prose
          text={t(
            "The program, its data and the rows that it gives now. Unpack it, and `tableplay test` checks that it still gives them.",
            "包含程序、数据和当前的结果。解压后，用 `tableplay test` 检查结果是否保持不变。",
          )}
        />
      </p>
      <div class="row">
        <Button icon="download" disabled={!ready} onClick={() => run && void downloadTestCase(run)}>
          {t("Save as a test case", "保存为测试用例")}
        </Button>
        {run && run.answer.outcome !== "ran" && (
          <span class="soft small">{t("The program must run first.", "程序需要先能运行。")}</span>
        )}
      </div>
    </section>
  );
}

export function ConvertTab() {
  return (
    <>
      {latest.value?.answer.language !== "sql" && <Syntaxes />}
      <Export />
      <TestCase />
    </>
  );
}
