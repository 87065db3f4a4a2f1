import { job, opened, setSample } from "../../state/job.ts";
import { latest, outdated, shown, type Run } from "../../state/run.ts";
import { t } from "../../state/settings.ts";
import { readOnly } from "../../state/view.ts";
import { Empty, Select } from "../../ui/controls.tsx";
import { UndoButtons } from "../Undo.tsx";
import { LiveFeed } from "./LiveFeed.tsx";
import { StreamBox } from "./StreamBox.tsx";
import { Switches } from "./Switches.tsx";

function runWithStreams(): Run | undefined {
  // A slip in the program should not make its boxes come and go.
  return latest.value?.answer.streams || !job.value.program.trim() ? latest.value : shown.value;
}

export function StreamsPane() {
  const samples = job.value.streams ?? [];
  const run = runWithStreams();
  const known = run?.answer.streams ?? [];
  const sampleOf = (name: string, among = samples) => among.find((sample) => sample.name === name);
  const earlier = outdated.value || run !== latest.value;
  const sources = known.filter(({ origin }) => origin !== "derived");
  const names = [...new Set([...sources, ...samples].map(({ name }) => name))];
  const later = known.filter(({ name }) => !names.includes(name));
  const readsBack = later.length > 0 && run?.answer.language === "sql";
  return (
    <section class="pane streams" aria-labelledby="streams-title">
      <div class="pane-head">
        <h2 id="streams-title">{t("Streams", "数据流")}</h2>
        <span class="push actions">
          <UndoButtons />
        </span>
      </div>
      <div class="pane-body stack">
        {names.map((name) => (
          <StreamBox
            key={`${opened.value}/${name}`}
            name={name}
            info={known.find((info) => info.name === name)}
            sample={sampleOf(name)}
            unread={earlier && sampleOf(name) !== sampleOf(name, run?.job.streams ?? [])}
          />
        ))}
        {names.length === 0 && readsBack && (
          <Empty>
            {t("The script reads only what it inserts, so it needs no sample.", "脚本只读取自己插入的数据，因此不需要样例。")}
          </Empty>
        )}
        {names.length === 0 && !readsBack && (
          <Empty>
            {t(
              "Each source in the program gets a box of sample records here.",
              "程序中的每个数据源都会在这里得到一个样例数据框。",
            )}
          </Empty>
        )}
        {sources.length > 0 && !readOnly.value && (
          <div class="folds">
            <LiveFeed streams={sources} />
            <Switches streams={sources} />
            {later.length > 0 && (
              <details class="fold">
                <summary>{t("Start further down", "从后面的流开始")}</summary>
                <Select
                  label={t("Give data to a later variable, skipping all above it", "把数据绑定到后面的变量，跳过它之前的步骤")}
                  value=""
                  options={[["", "…"], ...later.map(({ name }) => [name, name] as const)]}
                  onChange={(name) => setSample({ name, text: later.find((info) => info.name === name)?.text ?? "" })}
                />
              </details>
            )}
          </div>
        )}
      </div>
    </section>
  );
}
