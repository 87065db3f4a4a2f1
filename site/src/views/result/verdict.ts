import type { Answer } from "../../engine/api.ts";
import { spell } from "../../numbers.ts";
import { t } from "../../state/settings.ts";
import type { Tone } from "../../ui/controls.tsx";

/** An answer's outcome in a few words. Only "ran" and "rejected" speak for Flink. */
export function verdict({ outcome, release, rowCount, error }: Answer): { tone: Tone; text: string } {
  const count = spell(rowCount);
  switch (outcome) {
    case "ran":
      return {
        tone: "accent",
        text: t(
          `Runs on Flink ${release}: ${count} ${rowCount === 1 ? "change" : "changes"}`,
          `可在 Flink ${release} 上运行：${count} 条变更`,
        ),
      };
    case "rejected":
      if (error?.stage === "run")
        return { tone: "error", text: t(`Starts on Flink ${release}, and then fails`, `可在 Flink ${release} 上启动，随后失败`) };
      return { tone: "error", text: t(`Flink ${release} rejects this`, `Flink ${release} 会拒绝这个程序`) };
    case "unsupported":
      return { tone: "info", text: t("tableplay cannot run this", "tableplay 无法运行这个程序") };
    case "limit":
      return { tone: "info", text: t("Past one of tableplay's limits", "超出了 tableplay 的限制") };
    case "bad-input":
      return { tone: "warning", text: t("The input cannot be read", "无法读取输入") };
    default:
      return { tone: "plain", text: t("No table yet", "还没有表") };
  }
}

/** A table that no variable holds is known to the engine by its line, and a script's query by its number. */
export const tableName = (id = ""): string =>
  id
    .replace(/^line (\d+)/, (_, line: string) => t(`table at line ${line}`, `第 ${line} 行的表`))
    .replace(/^query (?=\d)/, t("query ", "查询 "));
