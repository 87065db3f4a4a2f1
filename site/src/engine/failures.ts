import { t } from "../state/settings.ts";
import { EngineFailure } from "./protocol.ts";

/** Says, for the reader, why a call of the engine gave no answer. */
export function describeFailure(error: unknown): string {
  if (!(error instanceof EngineFailure)) return error instanceof Error ? error.message : String(error);
  switch (error.kind) {
    case "download":
      return t(
        "The engine could not be downloaded. Check your connection; your text is safe.",
        "引擎下载失败。请检查网络连接；你的内容没有丢失。",
      );
    case "died":
      return t(
        `The engine crashed. The fault is ours, not your program's or Flink's. Your text is safe, and a new engine takes over. (${error.message})`,
        `引擎崩溃了。这是我们的问题，与你的程序或 Flink 无关。你的内容没有丢失，新的引擎会接替运行。（${error.message}）`,
      );
    default:
      return t("The run was cancelled.", "运行已取消。");
  }
}
