import { useState } from "preact/hooks";
import type { StreamInfo } from "../../engine/api.ts";
import { generate, generating, generator } from "../../state/generator.ts";
import { job } from "../../state/job.ts";
import { clearInputs, ended, refusal, reopen, send } from "../../state/live.ts";
import { latest } from "../../state/run.ts";
import { t } from "../../state/settings.ts";
import { Callout } from "../../ui/Callout.tsx";
import { Button, Field, Prose, Select } from "../../ui/controls.tsx";
import { useAsync } from "../../ui/useAsync.ts";
import { SentInputs } from "./SentInputs.tsx";

interface SenderProps {
  label: string;
  action: string;
  /** What is sent if nothing is typed. */
  suggestion: string;
  numeric?: boolean;
  /** Resolves to whether the input was taken. */
  onSend(text: string): Promise<boolean>;
}

function Sender({ label, action, suggestion, numeric, onSend }: SenderProps) {
  const [text, setText] = useState("");
  async function submit(event: SubmitEvent) {
    event.preventDefault();
    setText("");
    // What was refused comes back to be mended, unless the next input is already being typed.
    if (!(await onSend(text || suggestion))) setText((typed) => typed || text);
  }
  return (
    <form class="sender" onSubmit={(event) => void submit(event)}>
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

function Controls({ stream }: { stream: string }) {
  const run = generating.value ? undefined : latest.value;
  const { value: next } = useAsync(async () => run && generate(run.job, stream, 1, "run/suggest"), [run, stream]);
  return (
    <>
      <Sender
        label={t("A record", "一条记录")}
        action={t("Send", "发送")}
        suggestion={next?.events?.[0]?.text ?? ""}
        onSend={(text) => send({ kind: "record", stream, text })}
      />
      <Sender
        label={t("A watermark (ms)", "水位线（毫秒）")}
        action={t("Send", "发送")}
        numeric
        suggestion={String((next?.newest ?? 0) + 10_000)}
        onSend={(text) => send({ kind: "watermark", stream, millis: Number(text) })}
      />
      <Sender
        label={t("The clock (ms)", "处理时间时钟（毫秒）")}
        action={t("Advance", "推进")}
        numeric
        suggestion="10000"
        onSend={(text) => send({ kind: "clock", millis: Number(text) })}
      />
      {refusal.value && (
        <div role="alert">
          <Callout tone="warning">
            <Prose text={refusal.value} />
          </Callout>
        </div>
      )}
      <Dial name="rate" label={t("Records a second", "每秒记录数")} min={1} max={20} />
      <Dial name="keys" label={t("Keys", "键的个数")} min={1} max={20} />
      <Dial name="disorder" label={t("Disorder in seconds", "乱序秒数")} min={0} max={20} />
      <Button
        icon={generating.value ? "pause" : "play"}
        onClick={() => (generating.value = generating.value ? undefined : stream)}
      >
        {generating.value ? t("Stop the generator", "停止生成器") : t("Start the generator", "启动生成器")}
      </Button>
      {job.value.options?.staysOpen ? (
        <Button icon="forward" onClick={() => void send({ kind: "end" })}>
          {t("End the stream", "结束流")}
        </Button>
      ) : (
        <p class="small soft">
          {t(
            "The first input goes before the end of the sample, so windows that only the end has fired will wait again.",
            "第一条输入会排在示例数据结束之前，因此仅因结束而触发的窗口会重新等待。",
          )}
        </p>
      )}
    </>
  );
}

function Ended() {
  return (
    <>
      <p class="small soft">
        {t(
          "The stream has ended and its windows have fired, so it takes no more input.",
          "流已经结束，窗口都已触发，因此不再接收输入。",
        )}
      </p>
      <Button icon="back" onClick={reopen}>
        {t("Take back the end", "撤回结束")}
      </Button>
    </>
  );
}

export function LiveFeed({ streams }: { streams: StreamInfo[] }) {
  const [chosen, setChosen] = useState<string>();
  const [unfolded, setUnfolded] = useState(false);
  const stream = streams.find(({ name }) => name === chosen) ?? streams[0];
  if (!stream) return null;
  const count = job.value.events?.length ?? 0;
  return (
    <details class="fold" onToggle={(event) => setUnfolded(event.currentTarget.open)}>
      <summary>
        {t("Feed it live", "实时输入")} {count > 0 && <span class="soft">{t(`${count} sent`, `已发送 ${count} 条`)}</span>}
      </summary>
      {unfolded && (
        <div class="stack">
          {streams.length > 1 && (
            <Select
              label={t("Into", "发送到")}
              value={stream.name}
              options={streams.map(({ name }) => [name, name] as const)}
              onChange={setChosen}
            />
          )}
          {ended.value ? <Ended /> : <Controls stream={stream.name} />}
          {count > 0 && (
            <>
              <SentInputs named={streams.length > 1} />
              <Button icon="trash" onClick={clearInputs}>
                {t("Clear live input", "清除实时输入")}
              </Button>
            </>
          )}
        </div>
      )}
    </details>
  );
}
