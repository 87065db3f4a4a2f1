import type { ComponentChildren } from "preact";
import { useEffect, useErrorBoundary, useState } from "preact/hooks";
import { examples } from "../state/examples.ts";
import { job } from "../state/job.ts";
import { latest } from "../state/run.ts";
import { t } from "../state/settings.ts";
import { notice, panes } from "../state/view.ts";
import { Callout } from "../ui/Callout.tsx";
import { IconButton, Prose } from "../ui/controls.tsx";
import { Splitter } from "../ui/Splitter.tsx";
import { Dialogs, showExample } from "./dialogs/Dialogs.tsx";
import { EncodingDialog } from "./dialogs/EncodingDialog.tsx";
import { Header } from "./Header.tsx";
import { ProgramPane } from "./program/ProgramPane.tsx";
import { ResultPane } from "./result/ResultPane.tsx";
import { StreamsPane } from "./streams/StreamsPane.tsx";
import { listenForUndo } from "./Undo.tsx";

/** Keeps a fault in drawing one pane from taking the others down. The next answer is drawn afresh. */
function Guard({ children }: { children: ComponentChildren }) {
  const [error, reset] = useErrorBoundary() as [unknown, () => void];
  const run = latest.value;
  useEffect(() => {
    if (error) reset();
  }, [run]);
  if (!error) return <>{children}</>;
  return (
    <div class="pane">
      <Callout tone="error">
        {t(
          "This pane could not be drawn. The fault is ours, and your text is safe.",
          "这个面板无法显示。这是我们的问题，你的内容没有丢失。",
        )}
      </Callout>
    </div>
  );
}

export function Panes() {
  const only = panes.value;
  const [share, setShare] = useState(48.5);
  useEffect(listenForUndo, []);
  return (
    <main class="panes" style={{ "--program": `${share}fr`, "--result": `${100 - share}fr` }}>
      {only.includes("streams") && (
        <Guard>
          <StreamsPane />
        </Guard>
      )}
      {only.includes("program") && (
        <Guard>
          <ProgramPane />
        </Guard>
      )}
      <Splitter share={share} onChange={setShare} />
      {only.includes("result") && (
        <Guard>
          <ResultPane />
        </Guard>
      )}
      <EncodingDialog />
    </main>
  );
}

export function Notice() {
  if (!notice.value) return null;
  return (
    <div class="notice" role="alert">
      <Callout tone="warning">
        <Prose text={notice.value} />
      </Callout>
      <IconButton icon="close" label={t("Dismiss", "关闭")} onClick={() => (notice.value = undefined)} />
    </div>
  );
}

/** The examples that go with the one that the page opens on. */
function NextExamples() {
  const labels: Record<string, string> = {
    alias: t("The refused alias", "被拒绝的别名"),
    "by-name": t("By name", "按名称"),
    "by-position": t("By position", "按位置"),
    select: t("select afterwards", "之后再 select"),
    "plain-environment": t("A plain TableEnvironment", "普通 TableEnvironment"),
    "first-query": t("A SQL script", "SQL 脚本"),
    "average-string": t("Average: strings", "平均值：字符串"),
    "average-java": t("Average: Java", "平均值：Java"),
    "average-scala": t("Average: Scala", "平均值：Scala"),
    late: t("A late record", "迟到的记录"),
  };
  return (
    <nav class="next-examples" aria-label={t("Examples to try", "可以试试的示例")}>
      <span class="caption">{t("Try", "试试")}</span>
      {examples.map(
        (example) =>
          labels[example.id] && (
            <button
              type="button"
              class="chip"
              key={example.id}
              aria-pressed={example.job.program === job.value.program}
              onClick={() => showExample(example)}
            >
              {labels[example.id]}
            </button>
          ),
      )}
    </nav>
  );
}

export function Playground() {
  const title = t("tableplay: Flink's Table API in your browser", "tableplay：在浏览器里运行 Flink Table API");
  useEffect(() => void (document.title = title), [title]);
  return (
    <>
      <Header />
      <Notice />
      <Panes />
      <NextExamples />
      <Dialogs />
    </>
  );
}
