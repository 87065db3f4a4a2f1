import { useState } from "preact/hooks";
import type { State } from "../../engine/api.ts";
import { call } from "../../engine/client.ts";
import { describeFailure } from "../../engine/failures.ts";
import { asMarkdown, outcomeText } from "../../share/markdown.ts";
import { shorten, shortLinksOffered } from "../../share/shortLinks.ts";
import { portableState } from "../../state/run.ts";
import { language, t } from "../../state/settings.ts";
import { Callout } from "../../ui/Callout.tsx";
import { Button, Field, Prose } from "../../ui/controls.tsx";
import { CopyButton } from "../../ui/CopyButton.tsx";
import { useAsync } from "../../ui/useAsync.ts";

function LinkField({ label, link }: { label: string; link: string }) {
  return (
    <Field label={label}>
      <input type="text" class="mono" readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
    </Field>
  );
}

function ShortLink({ fragment, outcome }: { fragment: string; outcome: string }) {
  const offered = useAsync(shortLinksOffered, []).value;
  const [result, setResult] = useState<{ link?: string; problem?: string }>({});
  if (!offered) return null;
  const make = () =>
    shorten(fragment, outcome).then(
      (link) => setResult({ link }),
      (error: unknown) => setResult({ problem: describeFailure(error) }),
    );
  return (
    <div class="stack tight export">
      {result.link && <LinkField label={t("Short link", "短链接")} link={result.link} />}
      <div class="row">
        {result.link ? (
          <CopyButton label={t("Copy the short link", "复制短链接")} text={result.link} />
        ) : (
          <Button icon="share" onClick={() => void make()}>
            {t("Make a short link", "生成短链接")}
          </Button>
        )}
        <span class="soft small">{t("A short link is stored on this site's server.", "短链接会保存在本站的服务器上。")}</span>
      </div>
      {result.problem && <Callout tone="warning">{result.problem}</Callout>}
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

export function ShareDialog() {
  const { value, problem } = useAsync(async () => {
    const state = await portableState();
    const { blanked, found } = await call("blankSecrets", state);
    return { state, blanked, found: found ?? [] };
  }, []);
  const [chosen, choose] = useState<State>();
  if (!value)
    return problem ? <Callout tone="warning">{problem}</Callout> : <progress aria-label={t("Making the link", "正在生成链接")} />;
  if (chosen || value.found.length === 0) return <Links state={chosen ?? value.state} />;
  return (
    <Callout tone="warning">
      <b role="alert">
        {t(
          "This looks like a password or a token. Anyone with the link could read it.",
          "这看起来像密码或令牌。任何拿到链接的人都能看到。",
        )}
      </b>
      <ul>
        {value.found.slice(0, 8).map((secret, index) => (
          <li key={index}>
            <code>{secret}</code>
          </li>
        ))}
      </ul>
      <div class="row">
        <Button look="primary" onClick={() => choose(value.blanked)}>
          {t("Blank it in the link", "在链接中抹去")}
        </Button>
        <Button onClick={() => choose(value.state)}>{t("Share it as it is", "照原样分享")}</Button>
      </div>
    </Callout>
  );
}
