import { job, setOptions } from "../../state/job.ts";
import { latest } from "../../state/run.ts";
import { t } from "../../state/settings.ts";
import { readOnly } from "../../state/view.ts";
import { Segmented } from "../../ui/controls.tsx";

/** Shows the same query as a stream or as a batch job. The option is set only while it differs from the program's own mode. */
export function ModeSwitch() {
  const answer = latest.value?.answer;
  const chosen = job.value.options?.mode;
  const hasChoice = answer?.release !== "1.11" && answer?.outcome !== "no-table";
  if (!answer || readOnly.value || !(hasChoice || chosen)) return null;
  const written = answer.batch ? "batch" : "streaming";
  return (
    <Segmented
      label={t("Runtime mode", "运行模式")}
      value={chosen ?? written}
      onChange={(mode) => setOptions({ mode: mode === written ? undefined : mode })}
      options={[
        ["streaming", t("Streaming", "流")],
        ["batch", t("Batch", "批")],
      ]}
    />
  );
}
