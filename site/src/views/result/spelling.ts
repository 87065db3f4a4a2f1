// Rows and inputs as a line of text, for the player, the lineage and the chart.
import type { Tick } from "../../engine/api.ts";
import { t } from "../../state/settings.ts";
import { formatTime } from "../time/clock.ts";

export const spellValues = (values: (string | null)[] | null | undefined): string =>
  (values ?? []).map((value) => value ?? "NULL").join(", ");

export function describeTick({ kind, stream = "", emissions, watermark, clock }: Tick): string {
  switch (kind) {
    case "record":
      return `${stream} (${spellValues(emissions?.[0]?.values)})`;
    case "watermark":
      return `${t("Watermark", "水位线")} ${watermark === undefined ? "" : formatTime(watermark)}`;
    case "clock":
      return t(`The clock reaches ${formatTime(clock)}`, `时钟到达 ${formatTime(clock)}`);
    default:
      return t("The stream ends", "流结束");
  }
}
