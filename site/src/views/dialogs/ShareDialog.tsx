import { useState } from "preact/hooks";
import type { State } from "../../engine/api.ts";
import { call } from "../../engine/client.ts";
import { asMarkdown, outcomeText } from "../../share/markdown.ts";
import { NotShortened, shorten, shortLinksOffered } from "../../share/shortLinks.ts";
import { portableState } from "../../state/run.ts";
import { language, t } from "../../state/settings.ts";
import { Callout } from "../../ui/Callout.tsx";
import { Button, Field, Prose } from "../../ui/controls.tsx";
import { CopyButton } from "../../ui/CopyButton.tsx";
import { useAsync } from "../../ui/useAsync.ts";

const listedSecrets = 5;

function LinkField({ label, link }: { label: string; link: string }) {
  return (
    <Field label={label}>
      <input type="text" class="mono" readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
    </Field>
  );
}

function ShortLink({ fragment, outcome }: { fragment: string; outcome: string }) {
  const offered = useAsync(shortLinksOffered, []).value;
  const [result, setResult] = useState<string | NotShortened>();
  const [waiting, setWaiting] = useState(false);
  if (!offered) return null;
  async function make() {
    setWaiting(true);
    setResult(await shorten(fragment, outcome));
    setWaiting(false);
  }
  const link = typeof result === "string" ? result : undefined;
  return (
    <div class="stack tight export">
      {link && <LinkField label={t("Short link", "短链接")} link={link} />}
      <div class="row">
        {link ? (
          <CopyButton label={t("Copy the short link", "复制短链接")} text={link} />
        ) : (
          <Button icon="share" disabled={waiting} onClick={() => void make()}>
            {t("Make a short link", "生成短链接")}
          </Button>
        )}
        <span class="soft small">{t("A short link is stored on this site's server.", "短链接会保存在本站的服务器上。")}</span>
      </div>
      {result instanceof NotShortened && (
        <Callout tone="warning">
          <span role="alert">
            {result.describe()} {t("The long link still works.", "长链接仍然可用。")}
          </span>
        </Callout>
      )}
    </div>
  );
}

function Links({ state }: { state: State }) {
  const { value: link, problem } = useAsync(() => call("encodeLink", state), [state]);
  // The report's result comes from the state that is shared, so that it cannot show a blanked secret.
  const answer = useAsync(
    () => call("run", { ...state, locale: language.value, maxRows: 50, skipFixes: true }, [], "report"),
    [state],
  ).value;
  if (problem)
    return (
      <Callout tone="warning">
        <Prose text={problem} />
      </Callout>
    );
  if (!link) return <progress aria-label={t("Making the link", "正在生成链接")} />;
  const address = (page: string) => new URL(`${page}#${link.fragment}`, location.href).href;
  const frame = `<iframe src="${address("embed.html")}" title="tableplay" width="100%" height="640" loading="lazy"></iframe>`;
  return (
    <>
      <LinkField label={t("Link", "链接")} link={address(".")} />
      <div class="row">
        <CopyButton look="primary" label={t("Copy the link", "复制链接")} text={address(".")} />
        {answer && <CopyButton label={t("Copy as Markdown", "复制为 Markdown")} text={asMarkdown(state, answer, address("."))} />}
        <CopyButton label={t("Copy an embed", "复制嵌入代码")} text={frame} />
      </div>
      <p class="soft small">
        {t(
          "The link itself holds the program, the data, the release and the player's position. Nothing is uploaded.",
          "链接本身包含程序、数据、版本和播放位置，不会上传任何内容。",
        )}{" "}
        {link.fragment.length > 8000 && t("It is long, and some chat tools will cut it.", "链接较长，某些聊天工具可能会截断它。")}
      </p>
      {answer && <ShortLink fragment={link.fragment} outcome={outcomeText(answer)} />}
    </>
  );
}

function SecretsNotice({ found, kept, onKeep }: { found: string[]; kept: boolean; onKeep(kept: boolean): void }) {
  const [count, places] = [found.length, [...new Set(found)]];
  return (
    <Callout tone="warning">
      <b role="status">
        {kept
          ? t(
              `Anyone with the link can read these passwords or tokens (${count}).`,
              `任何拿到链接的人都能看到这些密码或令牌（${count} 处）。`,
            )
          : t(
              `Passwords or tokens (${count}) are blanked in all that you share. Your own copy keeps them.`,
              `分享的内容中已抹去密码或令牌（${count} 处）。你自己的内容保持不变。`,
            )}
      </b>
      <ul>
        {places.slice(0, listedSecrets).map((place) => (
          <li key={place}>
            <code>{place}</code>
          </li>
        ))}
        {places.length > listedSecrets && <li>…</li>}
      </ul>
      <label class="row">
        <input type="checkbox" checked={kept} onChange={(event) => onKeep(event.currentTarget.checked)} />
        {t("Keep them in the link", "在链接中保留它们")}
      </label>
    </Callout>
  );
}

export function ShareDialog() {
  const { value, problem } = useAsync(async () => {
    const state = await portableState();
    const { blanked, found } = await call("blankSecrets", state);
    return { state, blanked, found: found ?? [] };
  }, []);
  const [kept, keep] = useState(false);
  if (!value)
    return problem ? <Callout tone="warning">{problem}</Callout> : <progress aria-label={t("Making the link", "正在生成链接")} />;
  // The key drops the links of the other choice at once, so that none of them can be copied by mistake.
  return (
    <>
      {value.found.length > 0 && <SecretsNotice found={value.found} kept={kept} onKeep={keep} />}
      <Links key={kept} state={kept ? value.state : value.blanked} />
    </>
  );
}
