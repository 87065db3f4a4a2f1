// How the engine read a stream's data, and the controls that settle what it could not tell.
import { useState } from "preact/hooks";
import type { ReadOptions, StreamInfo } from "../../engine/api.ts";
import { spell } from "../../numbers.ts";
import { setSample, type Sample } from "../../state/job.ts";
import { currentIndex, ticks } from "../../state/player.ts";
import { loadSample, originalOf } from "../../state/samples.ts";
import { t } from "../../state/settings.ts";
import { readOnly, traced } from "../../state/view.ts";
import { Callout } from "../../ui/Callout.tsx";
import { Button, Field, Prose, Select } from "../../ui/controls.tsx";
import { Grid, type GridRow } from "../../ui/Grid.tsx";

interface Props {
  info: StreamInfo;
  sample: Sample;
}

function controls(): { key: keyof ReadOptions; label: string; choices: Record<string, string> }[] {
  return [
    {
      key: "as",
      label: t("Read as", "读取方式"),
      choices: { payload: t("The payload", "消息本身"), values: t("A table of values", "普通值表") },
    },
    { key: "format", label: t("Format", "格式"), choices: { csv: "CSV", json: "JSON", text: t("Lines of text", "文本行") } },
    {
      key: "delimiter",
      label: t("Separator", "分隔符"),
      choices: { ",": t("Comma", "逗号"), ";": t("Semicolon", "分号"), "\t": t("Tab", "制表符"), "|": t("Bar", "竖线") },
    },
    { key: "header", label: t("First line", "首行"), choices: { yes: t("A header", "是表头"), no: t("A record", "是记录") } },
    { key: "decimal", label: t("Decimals", "小数"), choices: { ".": "1.5", ",": "1,5" } },
    {
      key: "epoch",
      label: t("Epoch times", "时间戳单位"),
      choices: {
        seconds: t("Seconds", "秒"),
        milliseconds: t("Milliseconds", "毫秒"),
        none: t("None: digits are dates", "无：数字是日期"),
      },
    },
    {
      key: "dateOrder",
      label: t("Dates", "日期"),
      choices: { dmy: t("Day first", "日在前"), mdy: t("Month first", "月在前"), ymd: t("Year first", "年在前") },
    },
  ];
}

const settle = (sample: Sample, key: string, value: string) =>
  setSample({ ...sample, read: { ...sample.read, [key]: value || undefined } });

const maxProblems = 5;

function choiceLabel(option: string, choice: string): string {
  if (option === "as") return t("Read as a plain table of values", "按普通值表读取");
  return controls().find(({ key }) => key === option)?.choices[choice] ?? choice;
}

export function ReadingProblems({ info, sample }: Props) {
  const problems = info.reading?.problems ?? [];
  return (
    <>
      {problems.slice(0, maxProblems).map(({ line, field, message, silent, option, choices }, index) => (
        <Callout key={index} tone={silent || (option && option !== "as") ? "warning" : "error"}>
          {(line || field) && (
            <b>
              {line && t(`Line ${line}`, `第 ${line} 行`)} {line && field && "· "}
              {field && <code>{field}</code>}
            </b>
          )}
          <Prose text={message} />
          {option && option !== "encoding" && !readOnly.value && (
            <div class="row">
              {choices?.map((choice) => (
                <Button key={choice} onClick={() => settle(sample, option, choice)}>
                  {choiceLabel(option, choice)}
                </Button>
              ))}
            </div>
          )}
        </Callout>
      ))}
      {problems.length > maxProblems && (
        <p class="stream-file soft small">
          {t(`And ${problems.length - maxProblems} more.`, `另有 ${problems.length - maxProblems} 条。`)}
        </p>
      )}
    </>
  );
}

/** The records as they were read. Where there is a trace, pressing one shows what became of it. */
function Records({ info }: { info: StreamInfo }) {
  const followed = traced.value && "tick" in traced.value ? traced.value.tick : undefined;
  const played = ticks.value.flatMap(({ kind, stream, emissions }, tick): GridRow[] =>
    kind === "record" && stream === info.name
      ? [
          {
            values: emissions?.[0]?.values ?? [],
            fresh: tick === currentIndex.value,
            chosen: tick === followed,
            onChoose: () => (traced.value = { tick }),
          },
        ]
      : [],
  );
  const rows = played.length > 0 ? played : (info.reading?.preview ?? []).map((values) => ({ values }));
  return (
    <Grid
      label={t(`Records of ${info.name}`, `${info.name} 的记录`)}
      columns={info.fields ?? []}
      count={rows.length}
      row={(index) => rows[index] ?? { values: [] }}
    />
  );
}

function Settings({ info, sample }: Props) {
  const original = originalOf(sample);
  const encoding = sample.read?.encoding ?? "utf-8";
  const found = info.reading?.options ?? {};
  const relevant = controls().filter(({ key }) => {
    if (key === "as") return Boolean(info.reading?.tableFormat && found.as);
    if (found.as === "payload") return false;
    return found.format === "csv" || key === "format" || (found.format === "json" && (key === "epoch" || key === "dateOrder"));
  });
  return (
    <div class="fields">
      {relevant.map(({ key, label, choices }) => {
        const detected = !sample.read?.[key] && choices[found[key] ?? ""];
        const automatic = detected ? t(`Auto: ${detected}`, `自动：${detected}`) : t("Auto", "自动");
        return (
          <Select
            key={key}
            label={label}
            value={sample.read?.[key] ?? ""}
            options={[["", automatic], ...Object.entries(choices)]}
            onChange={(value) => settle(sample, key, value)}
          />
        );
      })}
      {original && (
        <Field label={t("Encoding", "编码")}>
          <Button onClick={() => void loadSample(sample, original, encoding)}>{encoding.toUpperCase()}…</Button>
        </Field>
      )}
      {(info.typeInferred || sample.type) && (
        <Field label={t("Element type", "元素类型")}>
          <input
            type="text"
            class="mono"
            list="element-types"
            key={sample.type}
            defaultValue={sample.type ?? ""}
            placeholder={info.type}
            onChange={(event) => setSample({ ...sample, type: event.currentTarget.value.trim() || undefined })}
          />
          <datalist id="element-types">
            {["Row", "String", "Long", "Tuple2<String, Long>", "Tuple3<String, Long, Double>"].map((type) => (
              <option key={type} value={type} />
            ))}
          </datalist>
        </Field>
      )}
    </div>
  );
}

function headline({ reading }: StreamInfo): string {
  if (!reading) return t("Records", "记录");
  const count = spell(reading.records);
  const format = { csv: "CSV", json: "JSON" }[reading.options.format ?? ""] ?? t("text", "文本");
  const records = t(`${count} ${reading.records === 1 ? "record" : "records"}`, `${count} 条记录`);
  const { tableFormat } = reading;
  if (!tableFormat || !reading.options.as) return t(`${records}, read as ${format}`, `${records}，格式：${format}`);
  return reading.options.as === "payload"
    ? t(`${records}, decoded as Flink's ${tableFormat} does`, `${records}，按 Flink 的 ${tableFormat} 格式解码`)
    : t(`${records}, read as a table of values in ${format}`, `${records}，按 ${format} 普通值表读取`);
}

export function ReadingDetails({ info, sample }: Props) {
  const [open, setOpen] = useState(false);
  return (
    <details class="reading" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{headline(info)}</summary>
      {open && (
        <div class="stack">
          {info.reading?.summary && (
            <p class="small">
              <Prose text={info.reading.summary} />
            </p>
          )}
          {info.source && info.origin !== "inline" && (
            <p class="small soft">
              <Prose text={t(`Stands in for \`${info.source}\`.`, `用来代替 \`${info.source}\`。`)} />
            </p>
          )}
          <Records info={info} />
          {ticks.value.length > 0 && (
            <p class="small soft">{t("Press a record to see what became of it.", "点击一条记录，查看它的去向。")}</p>
          )}
          {!readOnly.value && <Settings info={info} sample={sample} />}
        </div>
      )}
    </details>
  );
}
