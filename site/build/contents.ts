// The manual's table of contents, and the words round each page.
import { escape } from "./markup.ts";
import type { Page } from "./pages.ts";

/** The chapters in reading order. A page that is in none joins the last. */
const chapters = [
  {
    en: "Using it",
    zh: "使用",
    stems: [
      "playground",
      "pasting",
      "data",
      "connectors",
      "formats",
      "migrating",
      "command-line",
      "projects",
      "testing",
      "editors",
    ],
  },
  { en: "Sharing it", zh: "分享", stems: ["links", "embedding", "deploying"] },
  { en: "Reference", zh: "参考", stems: ["errors", "functions", "sql", "batch", "patterns", "flink-2-3", "options", "limits"] },
  { en: "The project", zh: "项目", stems: ["compatibility", "performance", "architecture"] },
];

const frameWords = {
  en: { lang: "en", playground: "Open the playground", manual: "Contents", theme: "Switch between light and dark" },
  zh: { lang: "zh-Hans", playground: "打开演练场", manual: "目录", theme: "切换浅色与深色" },
};

const stemOf = ({ file }: Page) => file.replace(/(\.zh)?\.html$/, "");

function sections({ body }: Page): string {
  const links = Array.from(body.matchAll(/<h2 id="([^"]+)">(.*?)<\/h2>/g), ([, id, title = ""]) => {
    return `<a href="#${id}">${title.replace(/<[^>]+>/g, "")}</a>`;
  });
  return links.length > 2 ? `<div class="sections">${links.join("")}</div>` : "";
}

function entry(target: Page, current: Page): string {
  const state = target === current ? ' aria-current="page"' : target.file === current.parent ? ' aria-current="true"' : "";
  return `<a href="${target.file}"${state}>${escape(target.title)}</a>${target === current ? sections(current) : ""}`;
}

function contents(current: Page, pages: Page[]): string {
  const listed = pages.filter(({ parent }) => !parent);
  const placed = chapters.flatMap(({ stems }) => stems);
  const unplaced = listed.map(stemOf).filter((stem) => !placed.includes(stem));
  const versionOf = (stem: string) => {
    const versions = listed.filter((page) => stemOf(page) === stem);
    return versions.find(({ language }) => language === current.language) ?? versions[0] ?? [];
  };
  return chapters
    .map((chapter) => {
      const stems = chapter === chapters.at(-1) ? [...chapter.stems, ...unplaced] : chapter.stems;
      const entries = stems.flatMap(versionOf).map((page) => entry(page, current));
      return `<p class="caption">${chapter[current.language]}</p>${entries.join("")}`;
    })
    .join("");
}

/** Puts a page into the manual's template. */
export function fill(template: string, page: Page, pages: Page[]): string {
  const slots: Record<string, string> = {
    ...frameWords[page.language],
    title: escape(page.title),
    contents: contents(page, pages),
    body: page.body,
  };
  return template.replace(/\{\{(\w+)\}\}/g, (_, name: string) => slots[name] ?? "");
}
