import type { FunctionComponent } from "preact";
import { latest, outdated, shown } from "../../state/run.ts";
import { t } from "../../state/settings.ts";
import { panes, readOnly, tab, type Tab } from "../../state/view.ts";
import { Empty, Listing } from "../../ui/controls.tsx";
import { Tabs } from "../../ui/Tabs.tsx";
import { Mappings } from "../mapping/Mappings.tsx";
import { Patterns } from "../pattern/Patterns.tsx";
import { Problems } from "../program/Problems.tsx";
import { StepsTab } from "../steps/StepsTab.tsx";
import { TimeTab } from "../time/TimeTab.tsx";
import { Assumptions } from "./Assumptions.tsx";
import { ConvertTab } from "./ConvertTab.tsx";
import { Lineage } from "./Lineage.tsx";
import { PlayerBar } from "./PlayerBar.tsx";
import { ReleasesTab } from "./ReleasesTab.tsx";
import { Rows } from "./Rows.tsx";
import { Activity, Downloads, Staleness, Verdict } from "./Status.tsx";

function ResultTab() {
  const answer = latest.value?.answer;
  const editable = !readOnly.value && panes.value.includes("program");
  const fixable = answer?.diagnostics?.some(({ severity, fixes }) => severity === "error" && fixes?.length);
  return (
    <>
      <Verdict />
      {!panes.value.includes("program") && <Problems />}
      <Mappings />
      <Patterns />
      <Assumptions />
      <Rows />
      {answer && !shown.value && editable && (
        <Empty>
          {fixable
            ? t(
                "No rows yet. Press the fix under the program, and they will flow here.",
                "还没有结果。点击程序下方的修复按钮，数据就会流到这里。",
              )
            : t(
                "Rows appear here as soon as the program gives a table. Every edit runs it again.",
                "程序一旦得到表，结果就会显示在这里。每次修改都会重新运行。",
              )}
        </Empty>
      )}
    </>
  );
}

function ConsoleTab() {
  const { console: printed, printSchema } = latest.value?.answer ?? {};
  return (
    <>
      <h3 class="caption">{t("What the job prints", "作业打印的内容")}</h3>
      {printed ? <Listing text={printed} /> : <Empty>{t("The program prints nothing.", "程序没有打印任何内容。")}</Empty>}
      {printSchema && (
        <>
          <h3 class="caption">{t("The schema, as Flink prints it", "Flink 打印的表结构")}</h3>
          <Listing text={printSchema} />
        </>
      )}
    </>
  );
}

function Unanswered() {
  return <Empty>{t("Your last change has no answer yet.", "你最近一次的修改还没有结果。")}</Empty>;
}

const panels: Record<Tab, FunctionComponent> = {
  result: ResultTab,
  time: TimeTab,
  steps: StepsTab,
  console: ConsoleTab,
  releases: ReleasesTab,
  convert: ConvertTab,
};

export function ResultPane() {
  const hasPlayer = tab.value === "result" || tab.value === "time" || tab.value === "steps";
  // The views with a player mark an earlier answer as such. The others would pass it off as the present one.
  const Panel = outdated.value && !hasPlayer ? Unanswered : panels[tab.value];
  return (
    <section class="pane result" aria-labelledby="result-title">
      <h2 id="result-title" class="visually-hidden">
        {t("Result", "结果")}
      </h2>
      <div class="pane-head">
        <Tabs
          label={t("Views of the result", "结果视图")}
          panel="view"
          value={tab.value}
          onChange={(next) => (tab.value = next)}
          options={[
            ["result", t("Result", "结果")],
            ["time", t("Time", "时间")],
            ["steps", t("Steps", "步骤")],
            ["console", t("Console", "控制台")],
            ["releases", t("Releases", "版本对比")],
            ["convert", t("Convert", "转换")],
          ]}
        />
      </div>
      <div class="pane-body stack" id="view" role="tabpanel" aria-labelledby={`view-${tab.value}`} tabIndex={0}>
        <Activity />
        {(tab.value === "time" || tab.value === "steps") && <Staleness />}
        {latest.value && <Panel />}
      </div>
      <Downloads />
      {hasPlayer && <Lineage />}
      {hasPlayer && <PlayerBar />}
    </section>
  );
}
