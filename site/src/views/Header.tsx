import { releases } from "../engine/api.ts";
import { openBlank } from "../state/address.ts";
import { job, pickRelease } from "../state/job.ts";
import { latest } from "../state/run.ts";
import { language, switchLanguage, t } from "../state/settings.ts";
import { switchTheme } from "../state/theme.ts";
import { dialog } from "../state/view.ts";
import { Button, IconButton, Segmented } from "../ui/controls.tsx";
import { Icon } from "../ui/Icon.tsx";

const releaseChoices = releases.map((release) => [release, release] as const);

export function ReleaseSwitch() {
  const answer = latest.value?.answer;
  return (
    <div class="row release-switch" title={answer?.checkedAgainst}>
      <span class="soft">Flink</span>
      <Segmented
        label={t("Flink release", "Flink 版本")}
        value={job.value.release ?? answer?.release}
        options={releaseChoices}
        onChange={pickRelease}
      />
    </div>
  );
}

export function Header() {
  return (
    <header class="top">
      <h1 class="brand">
        <img src="icon.svg" alt="" />
        tableplay
      </h1>
      <p class="tagline soft">{t("Flink's Table API, live in your browser", "在浏览器里即时运行 Flink Table API")}</p>
      <nav class="row" aria-label={t("Programs", "程序")}>
        <Button look="quiet" icon="gallery" onClick={() => (dialog.value = "gallery")}>
          {t("Examples", "示例")}
        </Button>
        <Button look="quiet" icon="add" onClick={() => openBlank()}>
          {t("Blank page", "空白页")}
        </Button>
        <Button look="quiet" icon="drafts" onClick={() => (dialog.value = "drafts")}>
          {t("Drafts", "草稿")}
        </Button>
      </nav>
      <ReleaseSwitch />
      <div class="row tools">
        <IconButton icon="search" label={t("Look up an error", "查询错误")} onClick={() => (dialog.value = "lookup")} />
        <a class="button square quiet" href="manual/index.html" aria-label={t("Manual", "手册")} title={t("Manual", "手册")}>
          <Icon name="book" />
        </a>
        <button
          type="button"
          class="button square quiet"
          lang={language.value === "en" ? "zh-Hans" : "en"}
          onClick={switchLanguage}
        >
          {language.value === "en" ? "中文" : "EN"}
        </button>
        <IconButton icon="theme" label={t("Switch between light and dark", "切换浅色与深色")} onClick={switchTheme} />
      </div>
      <Button icon="share" onClick={() => (dialog.value = "share")}>
        {t("Share", "分享")}
      </Button>
    </header>
  );
}
