import { beyondTrace, played, ticks } from "../../state/player.ts";
import { stale } from "../../state/run.ts";
import { t } from "../../state/settings.ts";
import { Empty } from "../../ui/controls.tsx";
import { Rows } from "../result/Rows.tsx";
import { formatTime } from "./clock.ts";
import { LateRecords } from "./LateRecords.tsx";
import { TimeChart } from "./TimeChart.tsx";
import { hasEventTime } from "./timeline.ts";

export function TimeTab() {
  const eventTime = hasEventTime(ticks.value);
  if (!eventTime && !ticks.value.some(({ windows }) => windows)) {
    return (
      <>
        <Empty>
          {t(
            "Once a job runs with timestamps or windows, on up to 1 MB of data, this chart shows its records, its watermark and its windows.",
            "作业带有时间戳或窗口，且数据不超过 1 MB 时，这里会显示它的记录、水位线和窗口。",
          )}
        </Empty>
        <LateRecords />
      </>
    );
  }
  const { watermark, ended } = ticks.value[played.value - 1] ?? {};
  const now = ended ? t("final", "最终") : watermark === undefined ? t("none yet", "尚无") : formatTime(watermark);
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
        {beyondTrace.value && (
          <p class="soft small">
            {t(
              `The chart and its watermark stop after the first ${played.value} inputs. All that stands below is from the whole run.`,
              `图表和其中的水位线只到前 ${played.value} 个输入为止，下面的内容则来自整个运行过程。`,
            )}
          </p>
        )}
        <LateRecords />
      </div>
      <Rows />
    </>
  );
}
