import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Event, StreamInfo } from "../../engine/api.ts";
import { generating, generator, lastRecord } from "../../state/generator.ts";
import { edit, feed, job, maxEvents, setOptions } from "../../state/job.ts";
import { ticks } from "../../state/player.ts";
import { t } from "../../state/settings.ts";
import { Button, Field, Select } from "../../ui/controls.tsx";

interface SenderProps {
  label: string;
  action: string;
  /** What is sent if nothing is typed. */
  suggestion: string;
  numeric?: boolean;
  onSend(text: string): void;
}

function Sender({ label, action, suggestion, numeric, onSend }: SenderProps) {
  const [text, setText] = useState("");
  function send(event: SubmitEvent) {
    event.preventDefault();
    onSend(text || suggestion);
    setText("");
  }
  return (
    <form class="sender" onSubmit={send}>
      <Field label={label}>
        <input
          type="text"
          class="mono"
          value={text}
          placeholder={suggestion}
          pattern={numeric ? String.raw`\d{1,15}` : undefined}
          inputMode={numeric ? "numeric" : undefined}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </Field>
      <button type="submit" class="button">
        {action}
      </button>
    </form>
  );
}

function Dial({ name, label, min, max }: { name: keyof typeof generator.value; label: string; min: number; max: number }) {
  return (
    <Field label={`${label}: ${generator.value[name]}`}>
      <input
        type="range"
        min={min}
        max={max}
        value={generator.value[name]}
        onInput={(event) => (generator.value = { ...generator.value, [name]: event.currentTarget.valueAsNumber })}
      />
    </Field>
  );
}

function describe({ kind, text, millis }: Event): ComponentChildren {
  if (kind === "record") return text;
  return kind === "watermark"
    ? t(`watermark ${millis ?? 0}`, `水位线 ${millis ?? 0}`)
    : t(`clock +${millis ?? 0} ms`, `时钟 +${millis ?? 0} 毫秒`);
}

function endStream(): void {
  generating.value = undefined;
  setOptions({ staysOpen: undefined });
}

export function LiveFeed({ streams }: { streams: StreamInfo[] }) {
  const [chosen, setChosen] = useState<string>();
  const stream = streams.find(({ name }) => name === chosen) ?? streams[0];
  if (!stream) return null;
  const events = job.value.events ?? [];
  const newest = Math.max(0, ...ticks.value.map(({ timestamp, watermark }) => Math.max(timestamp ?? 0, watermark ?? 0)));
  return (
    <details class="fold">
      <summary>
        {t("Feed it live", "实时输入")}{" "}
        {events.length > 0 && <span class="soft">{t(`${events.length} sent`, `已发送 ${events.length} 条`)}</span>}
      </summary>
      <div class="stack">
        {streams.length > 1 && (
          <Select
            label={t("Into", "发送到")}
            value={stream.name}
            options={streams.map(({ name }) => [name, name] as const)}
            onChange={setChosen}
          />
        )}
        <Sender
          label={t("A record", "一条记录")}
          action={t("Send", "发送")}
          suggestion={lastRecord(stream).text}
          onSend={(text) => feed({ kind: "record", stream: stream.name, text })}
        />
        <Sender
          label={t("A watermark (ms)", "水位线（毫秒）")}
          action={t("Send", "发送")}
          numeric
          suggestion={String(newest + 10_000)}
          onSend={(text) => feed({ kind: "watermark", stream: stream.name, millis: Number(text) })}
        />
        <Sender
          label={t("The clock (ms)", "处理时间时钟（毫秒）")}
          action={t("Advance", "推进")}
          numeric
          suggestion="10000"
          onSend={(text) => feed({ kind: "clock", millis: Number(text) })}
        />
        <Dial name="rate" label={t("Records a second", "每秒记录数")} min={1} max={20} />
        <Dial name="keys" label={t("Keys", "键的个数")} min={1} max={20} />
        <Dial name="disorder" label={t("Disorder in seconds", "乱序秒数")} min={0} max={20} />
        <Button
          icon={generating.value ? "pause" : "play"}
          onClick={() => (generating.value = generating.value ? undefined : stream.name)}
        >
          {generating.value ? t("Stop the generator", "停止生成器") : t("Start the generator", "启动生成器")}
        </Button>
        {events.length > 0 && (
          <>
            <ol class="plain-list mono small soft sent">
              {events.slice(-4).map((event, index) => (
                <li key={index}>{describe(event)}</li>
              ))}
            </ol>
            {events.length >= maxEvents && (
              <p class="small soft">
                {t(
                  `Only the last ${maxEvents} are kept, and the result is theirs alone.`,
                  `只保留最近 ${maxEvents} 条，结果也只基于这些输入。`,
                )}
              </p>
            )}
            {job.value.options?.staysOpen && (
              <Button icon="forward" onClick={endStream}>
                {t("End the stream", "结束流")}
              </Button>
            )}
            <Button icon="trash" onClick={() => edit({ events: undefined })}>
              {t("Clear live input", "清除实时输入")}
            </Button>
          </>
        )}
      </div>
    </details>
  );
}
