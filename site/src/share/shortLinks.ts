// The optional server that keeps short links. A static host has none, and then the page offers none.
import { t } from "../state/settings.ts";

export async function shortLinksOffered(): Promise<boolean> {
  try {
    const response = await fetch("api/health", { signal: AbortSignal.timeout(4000) });
    return ((await response.json()) as { links?: unknown }).links === true;
  } catch {
    return false;
  }
}

/** A short link that was not made. It has no status if the server did not answer. */
export class NotShortened extends Error {
  constructor(private readonly status?: number) {
    super();
  }

  /** The cause, in the reader's language. It goes by the status, since a proxy may answer in the server's place. */
  describe(): string {
    switch (this.status) {
      case undefined:
        return t("The server could not be reached. Check your connection.", "无法连接服务器，请检查网络连接。");
      case 403:
        return t("The server makes short links only for its own site.", "服务器只为它自己的站点生成短链接。");
      case 413:
        return t("A short link holds at most 64 KB. Try a smaller sample.", "短链接最多容纳 64 KB，请改用更小的样例。");
      case 422:
        return t("The server cannot read this link. Reload the page.", "服务器无法读取这个链接，请刷新页面。");
      case 429:
        return t("Too many short links were made. Try again in a minute.", "生成的短链接过多，请一分钟后再试。");
      default:
        return t("The server cannot keep short links just now.", "服务器暂时无法保存短链接。");
    }
  }
}

/** Stores a link, and returns its short address. `outcome` is the text of its preview. */
export async function shorten(fragment: string, outcome: string): Promise<string | NotShortened> {
  const response = await fetch("api/links", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ fragment, outcome: outcome.slice(0, 300) }),
    signal: AbortSignal.timeout(15_000),
  }).catch(() => undefined);
  const answer = (await response?.json().catch(() => undefined)) as { id?: string } | undefined;
  if (!response?.ok || !answer?.id) return new NotShortened(response?.status);
  return new URL(`s/${encodeURIComponent(answer.id)}`, location.href).href;
}
