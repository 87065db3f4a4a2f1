// The state of the engine and of the newest run.
import { useEffect, useState } from "preact/hooks";
import { loaded } from "../../engine/client.ts";
import { describeFailure } from "../../engine/failures.ts";
import { tryAgain } from "../../state/address.ts";
import { cancelDownload, downloads } from "../../state/downloads.ts";
import { job } from "../../state/job.ts";
import { busySince, cancelRun, failure, held, latest, outdated, patience, stale } from "../../state/run.ts";
import { t } from "../../state/settings.ts";
import { Callout } from "../../ui/Callout.tsx";
import { Badge, Button, IconButton, Prose } from "../../ui/controls.tsx";
import { ModeSwitch } from "./ModeSwitch.tsx";
import { TablePicker } from "./TablePicker.tsx";
import { verdict } from "./verdict.ts";

function LongRun({ since }: { since: number }) {
  const [elapsed, setElapsed] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setElapsed(Date.now() - since), patience);
    return () => clearInterval(timer);
  }, [since]);
  if (elapsed < patience) return null;
  const seconds = Math.round(elapsed / 1000);
  return (
    <div class="progress">
      <span>{t(`Running for ${seconds} s`, `已运行 ${seconds} 秒`)}</span>
      <progress aria-label={t("Running", "运行中")} />
      <Button onClick={cancelRun}>{t("Cancel", "取消")}</Button>
    </div>
  );
}

export function Activity() {
  if (failure.value !== undefined && busySince.value === undefined) {
    return (
      <Callout tone="warning">
        <p role="alert">{describeFailure(failure.value)}</p>
        <div>
          <Button onClick={() => void tryAgain()}>{t("Try again", "重试")}</Button>
        </div>
      </Callout>
    );
  }
  if (held.value && job.value.program) {
    return (
      <Callout tone="warning">
        {t(
          "This draft was still running when its tab last closed, so it has not been started. You can edit it first.",
          "上次关闭页面时这份草稿仍在运行，因此这次没有自动运行。你可以先修改它。",
        )}
        <div>
          <Button icon="play" onClick={() => (held.value = false)}>
            {t("Run it", "运行")}
          </Button>
        </div>
      </Callout>
    );
  }
  if (loaded.value < 1) {
    return (
      <label class="progress">
        <span>{t("Loading the engine", "正在加载引擎")}</span>
        <progress value={loaded.value} />
      </label>
    );
  }
  return busySince.value === undefined ? null : <LongRun key={busySince.value} since={busySince.value} />;
}

export function Downloads() {
  return (
    <div class="downloads stack tight" aria-live="polite">
      {downloads.value.map((download) => (
        <div class="progress" key={download.lane}>
          <span>{t(`Making ${download.name}`, `正在生成 ${download.name}`)}</span>
          <progress aria-label={download.name} />
          <IconButton
            icon="close"
            label={t(`Cancel ${download.name}`, `取消 ${download.name}`)}
            onClick={() => cancelDownload(download)}
          />
        </div>
      ))}
    </div>
  );
}

/** Says so when the rows on show are not those of the job as it stands. */
export function Staleness() {
  if (!outdated.value && !stale.value) return null;
  return (
    <span class="soft small">
      {outdated.value
        ? t("What follows is from before your last change.", "下面的内容来自你最近一次修改之前。")
        : t("The rows are from the last good run.", "下面的行来自上一次成功的运行。")}
    </span>
  );
}

export function Verdict() {
  const answer = outdated.value ? undefined : latest.value?.answer;
  return (
    <div class="row verdict">
      <span class="row" role="status">
        {answer && <Badge tone={verdict(answer).tone}>{verdict(answer).text}</Badge>}
        <Staleness />
      </span>
      <ModeSwitch />
      {answer && <TablePicker answer={answer} />}
      {answer?.releaseReason && job.value.program.trim() && (
        <p class="soft small release-reason">
          <b>{t(`Why ${answer.release}?`, `为什么是 ${answer.release}？`)}</b> <Prose text={answer.releaseReason} />
        </p>
      )}
    </div>
  );
}
