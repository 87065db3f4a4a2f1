import type { CatalogEntry } from "../../engine/api.ts";
import { call } from "../../engine/client.ts";
import { languageNames } from "../../languages.ts";
import { openBlank, setAddress } from "../../state/address.ts";
import { gallery, openFresh, type Example } from "../../state/examples.ts";
import { language, t } from "../../state/settings.ts";
import { dialog, stackTrace } from "../../state/view.ts";
import { Callout } from "../../ui/Callout.tsx";
import { Code } from "../../ui/Code.tsx";
import { Button, Empty, Field, Prose } from "../../ui/controls.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { useAsync } from "../../ui/useAsync.ts";
import { Drafts } from "./Drafts.tsx";
import { ShareDialog } from "./ShareDialog.tsx";

const close = () => (dialog.value = undefined);

export function showExample({ id, job, view }: Example): void {
  openFresh(job, view);
  setAddress(`example=${id}`);
  // On a phone the examples are at the foot of the page, and the program at its head.
  scrollTo(0, 0);
  close();
}

function Gallery() {
  return (
    <div class="gallery">
      <div class="row blank-pages" role="group" aria-labelledby="blank-pages">
        <span id="blank-pages" class="soft">
          {t("Blank page in", "空白页")}
        </span>
        {languageNames.map(([syntax, name]) => (
          <Button key={syntax} icon="add" onClick={() => openBlank(syntax)}>
            {name}
          </Button>
        ))}
      </div>
      {gallery.map(({ title, examples }, index) => (
        <section key={index}>
          <h3>{title()}</h3>
          <ul class="plain-list">
            {examples.map((example) => (
              <li key={example.id}>
                <button type="button" class="choice" onClick={() => showExample(example)}>
                  {example.title()}
                  <span class="soft small">{example.job.release}</span>
                </button>
              </li>
            ))}
          </ul>
        </section>
      ))}
    </div>
  );
}

function Match({ entry }: { entry: CatalogEntry }) {
  function show(program: string) {
    openFresh({ program, release: entry.release || undefined, language: entry.language });
    setAddress("");
    close();
  }
  const { title, about, failing, mended } = entry;
  return (
    <article class="stack tight export">
      <h3>
        <Prose text={title} />
      </h3>
      <p>
        <Prose text={about} />
      </p>
      {failing && <Code text={failing.trimEnd()} language={entry.language} />}
      <div class="row">
        {failing && <Button onClick={() => show(failing)}>{t("Open the failing example", "打开出错的示例")}</Button>}
        {mended && <Button onClick={() => show(mended)}>{t("Open the mended example", "打开修复后的示例")}</Button>}
      </div>
    </article>
  );
}

function Lookup() {
  const [trace, locale] = [stackTrace.value.trim(), language.value];
  const { value, problem } = useAsync(
    async () => (trace ? ((await call("lookup", { trace, locale })).entries ?? []) : undefined),
    [trace, locale],
  );
  return (
    <>
      <Field label={t("Paste a stack trace, or an exception's message", "粘贴异常堆栈或异常信息")}>
        <textarea
          rows={5}
          autofocus
          spellcheck={false}
          value={stackTrace.value}
          onInput={(event) => (stackTrace.value = event.currentTarget.value)}
        />
      </Field>
      <div class="stack" aria-live="polite">
        {problem && <Callout tone="warning">{problem}</Callout>}
        {value?.slice(0, 3).map((entry) => (
          <Match key={entry.code} entry={entry} />
        ))}
        {value?.length === 0 && (
          <Empty>
            {t(
              "The catalogue does not know this one. Paste the program itself, and it will be run.",
              "错误目录中没有这一条。可以直接粘贴程序来运行。",
            )}
          </Empty>
        )}
      </div>
    </>
  );
}

export function Dialogs() {
  switch (dialog.value) {
    case "gallery":
      return (
        <Dialog key="gallery" wide title={t("Examples", "示例")} onClose={close}>
          <Gallery />
        </Dialog>
      );
    case "drafts":
      return (
        <Dialog key="drafts" title={t("Drafts", "草稿")} onClose={close}>
          <Drafts />
        </Dialog>
      );
    case "share":
      return (
        <Dialog key="share" title={t("Share", "分享")} onClose={close}>
          <ShareDialog />
        </Dialog>
      );
    case "lookup":
      return (
        <Dialog key="lookup" title={t("Look up an error", "查询错误")} onClose={close}>
          <Lookup />
        </Dialog>
      );
    default:
      return null;
  }
}
