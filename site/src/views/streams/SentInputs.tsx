// The live input so far. Any of it can be removed.
import { useState } from "preact/hooks";
import type { Event } from "../../engine/api.ts";
import { job } from "../../state/job.ts";
import { removeInput } from "../../state/live.ts";
import { latest } from "../../state/run.ts";
import { t } from "../../state/settings.ts";
import { Badge, Button, IconButton, Prose } from "../../ui/controls.tsx";

function describe({ kind, text = "", millis = 0 }: Event): string {
  switch (kind) {
    case "record":
      return text;
    case "watermark":
      return t(`watermark ${millis}`, `水位线 ${millis}`);
    case "clock":
      return t(`clock +${millis} ms`, `时钟 +${millis} 毫秒`);
    default:
      return t("the end", "结束");
  }
}

/** With `named`, each input shows its stream. */
export function SentInputs({ named }: { named: boolean }) {
  const [most, setMost] = useState(5);
  const events = job.value.events ?? [];
  const refused = latest.value?.job.events === events ? (latest.value.answer.refused ?? []) : [];
  const reasons = new Map(refused.slice(0, most).map(({ input, reason }) => [input, reason]));
  const listed = events
    .map((event, index) => ({ event, input: index + 1, reason: reasons.get(index + 1) }))
    .filter(({ input, reason }) => reason !== undefined || input > events.length - most);
  return (
    <>
      {listed.length < events.length && (
        <Button look="quiet" onClick={() => setMost(most * 10)}>
          {t("Show earlier inputs", "显示更早的输入")}
        </Button>
      )}
      <ol class="plain-list small sent" aria-label={t("Live input", "实时输入")}>
        {listed.map(({ event, input, reason }) => (
          <li key={input}>
            <span class="soft">{input}</span>
            <span class="mono" title={describe(event)}>
              {named && event.stream && <span class="soft">{event.stream} </span>}
              {describe(event)}
            </span>
            <IconButton
              icon="close"
              label={t(`Remove input ${input}`, `删除第 ${input} 条输入`)}
              onClick={() => removeInput(input - 1)}
            />
            {reason && (
              <span class="reason">
                <Badge tone="warning">{t("left out", "未采用")}</Badge> <Prose text={reason} />
              </span>
            )}
          </li>
        ))}
      </ol>
    </>
  );
}
