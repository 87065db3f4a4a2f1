import { played, ticks } from "../../state/player.ts";
import { stale } from "../../state/run.ts";
import { t } from "../../state/settings.ts";
import { Callout } from "../../ui/Callout.tsx";
import { Empty, Prose } from "../../ui/controls.tsx";
import { Rows } from "../result/Rows.tsx";
import { describeTick } from "../result/spelling.ts";
import { formatTime } from "./clock.ts";
import { TimeChart } from "./TimeChart.tsx";
import { hasEventTime } from "./timeline.ts";

export function TimeTab() {
  const eventTime = hasEventTime(ticks.value);
  if (!eventTime && !ticks.value.some(({ windows }) => windows)) {
    return (
      <Empty>
        {t(
          "Once a job runs with timestamps or windows, on up to 1 MB of data, this chart shows its records, its watermark and its windows.",
          "作业带有时间戳或窗口，且数据不超过 1 MB 时，这里会显示它的记录、水位线和窗口。",
        )}
      </Empty>
    );
  }
  const soFar = ticks.value.slice(0, played.value);
  const { watermark, ended } = soFar.at(-1) ?? {};
  const now = ended ? t("final", "最终") : watermark === undefined ? t("none yet", "尚无") : formatTime(watermark);
  const late = soFar.flatMap((tick) => (tick.drops ?? []).filter((drop) => drop.late).map(({ reason }) => ({ tick, reason })));
  return (
    <>
      <div class="stack tight" data-stale={stale.value || undefined}>
        <div class="row legend small">
          <h3 class="caption">
            {eventTime ? t("Event time (UTC)", "事件时间（UTC）") : t("Processing time (UTC)", "处理时间（UTC）")}
          </h3>
          <span class="push key record-key">{t("record", "记录")}</span>
          <span class="key window-key">{t("window", "窗口")}</span>
          {eventTime && <span class="key watermark-key">{t(`watermark: ${now}`, `水位线：${now}`)}</span>}
        </div>
        <TimeChart ticks={ticks.value} played={played.value} />
        {late.slice(-3).map(({ tick, reason }, index) => (
          <Callout key={index} tone="error">
            <p>
              <code>{describeTick(tick)}</code> {t("came late.", "迟到了。")} <Prose text={reason} />
            </p>
          </Callout>
        ))}
      </div>
      <Rows />
    </>
  );
}
