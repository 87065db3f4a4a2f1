// Turns docs/*.md and the engine's error catalogue into the pages of the manual.
import { Marked } from "marked";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { readArchive, readFields } from "../src/txtar.ts";
import { highlight } from "./highlight.ts";
import { escape, prose } from "./markup.ts";

export interface Page {
  file: string;
  title: string;
  language: "en" | "zh";
  body: string;
  /** For a page that the table of contents does not list: the file of the one that leads to it. */
  parent?: string;
}

function codeBlock(code: string, syntax: string, embed?: Record<string, string>): string {
  const marks = embed
    ? ` class="tableplay"${Object.entries({ syntax, ...embed })
        .map(([name, value]) => ` data-${escape(name)}="${escape(value)}"`)
        .join("")}`
    : "";
  return `<pre tabindex="0"${marks}><code>${highlight(code.trimEnd(), syntax)}</code></pre>\n`;
}

const markdown = new Marked({
  renderer: {
    // A fence such as "java tableplay release=1.11" becomes an embed.
    code({ text, lang = "" }) {
      const [syntax = "", mark, ...options] = lang.split(" ");
      const embed = Object.fromEntries(options.map((option) => option.split("=") as [string, string]));
      return codeBlock(text, syntax, mark === "tableplay" ? embed : undefined);
    },
    heading({ tokens, depth, text }) {
      const id = text
        .toLowerCase()
        .replace(/[^\p{L}\p{N} _-]/gu, "")
        .replaceAll(" ", "-");
      return `<h${depth} id="${id}">${this.parser.parseInline(tokens)}</h${depth}>\n`;
    },
    link({ href, tokens }) {
      const text = this.parser.parseInline(tokens);
      const target = href.replace(/^([\w-]+)\.md\b/, "$1.html");
      // The site holds only the manual, so a link to another file of the repository stays text.
      return /^(https?:|#|[\w-]+\.html)/.test(target) ? `<a href="${escape(target)}">${text}</a>` : text;
    },
    html: ({ text }) => (text.startsWith("<!--") ? "" : escape(text)),
  },
});

const searchField = (label: string) => `<input type="search" hidden aria-label="${label}" placeholder="${label}" />`;

/** Puts a filter over the tables of the function reference, each of which stands under a heading. */
function withFunctionFilter(body: string): string {
  const [introduction = "", ...groups] = body.split(/(?=<h2 )/);
  const lists = groups.map((group) => (group.includes("<table") ? `<section class="entries">${group}</section>` : group));
  const filter = `<p class="row">${searchField("Find a function")}</p>`;
  return `${introduction}${filter}${lists.join("")}<p class="no-entries soft">No function has that word.</p>`;
}

/** What a host shows for a mistyped address in the manual. */
export const missingPage: Page = {
  file: "404.html",
  title: "No such page",
  language: "en",
  parent: "index.html",
  body: `<h1>There is no such page</h1><p>Pick one from the contents, or search the <a href="errors.html">error catalogue</a>.</p>
<p lang="zh-Hans">没有这个页面。请从目录中选择，或在<a href="errors.zh.html">错误目录</a>中查找。</p>`,
};

/** An entry's patterns for Flink's messages, without the flags that only Go can read. One that a browser cannot read throws. */
function messagePatterns(archive: string): string {
  const patterns = Array.from(archive.matchAll(/^match: (.*)$/gm), ([, pattern = ""]) =>
    pattern.replace(/\(\?[is]+\)/g, "").replace(/\(\?[is]+:/g, "(?:"),
  );
  return patterns.map((pattern) => new RegExp(pattern).source).join("\n");
}

export function manualPages(docs: string): Page[] {
  const names = readdirSync(docs).filter((name) => name.endsWith(".md"));
  return names.map((name) => {
    const text = readFileSync(join(docs, name), "utf8");
    const body = markdown.parse(text, { async: false }).replaceAll("<table>", '<table tabindex="0">');
    return {
      file: name.replace(/\.md$/, ".html"),
      title: /^# (.+)/m.exec(text)?.[1] ?? name,
      language: "en",
      body: name === "functions.md" ? withFunctionFilter(body) : body,
    };
  });
}

const wording = {
  en: {
    suffix: "",
    other: ["zh", "中文"],
    catalogue: "Error catalogue",
    failing: "An example that raises it",
    mended: "The same, mended",
    lookup: "Look up a stack trace",
    filter: "Find a word, a code or Flink's message",
    nothing: "No entry has that word.",
    groups: { error: "Errors", warning: "Warnings", other: "Notes and limits" },
  },
  zh: {
    suffix: ".zh",
    other: ["en", "English"],
    catalogue: "错误目录",
    failing: "会触发它的示例",
    mended: "修复后的示例",
    lookup: "根据异常堆栈查询",
    filter: "按词语、代码或 Flink 的报错查找",
    nothing: "没有包含该词的条目。",
    groups: { error: "错误", warning: "警告", other: "提示与限制" },
  },
} as const;

export function cataloguePages(directory: string, language: "en" | "zh"): Page[] {
  const words = wording[language];
  const [otherLanguage, otherName] = words.other;
  const translation = (stem: string) =>
    `<a href="${stem}${wording[otherLanguage].suffix}.html" lang="${otherLanguage}">${otherName}</a>`;
  const entries = readdirSync(directory)
    .filter((name) => name.endsWith(".txtar"))
    .map((name) => {
      const code = name.replace(".txtar", "");
      const archive = readFileSync(join(directory, name), "utf8");
      const {
        header: { severity = "error", release = "2.2" },
        files,
      } = readArchive(archive);
      const { title = code, about } = readFields(
        files.find((file) => file.name === language)?.text ?? "",
        language === "zh" ? "" : " ",
      );
      const examples = (["failing", "mended"] as const).flatMap((role) =>
        files
          .filter((file) => file.name.startsWith(`${role}.`))
          .map(
            (file) =>
              `<h2>${words[role]}</h2>${codeBlock(file.text, file.name.slice(role.length + 1), { release, "ui-lang": language, panes: "program,result" })}`,
          ),
      );
      const body = `<h1>${prose(title)}</h1><p class="soft"><code>${code}</code> · ${translation(`error-${code}`)}</p><p>${prose(about)}</p>${examples.join("")}`;
      const page: Page = {
        file: `error-${code}${words.suffix}.html`,
        title: title.replaceAll("`", ""),
        language,
        body,
        parent: `errors${words.suffix}.html`,
      };
      return {
        page,
        group: severity === "error" || severity === "warning" ? severity : "other",
        item: `<li data-patterns="${escape(messagePatterns(archive))}"><a href="${page.file}">${prose(title)}</a> <code>${code}</code></li>`,
      };
    });
  const lists = Object.entries(words.groups).map(
    ([group, heading]) =>
      `<section class="entries"><h2 id="${group}">${heading}</h2><ul>${entries
        .filter((entry) => entry.group === group)
        .map(({ item }) => item)
        .join("\n")}</ul></section>`,
  );
  const tools = [
    searchField(words.filter),
    `<a class="button primary" href="../#lookup">${words.lookup}</a>`,
    translation("errors"),
  ];
  const body = `<h1>${words.catalogue}</h1><p class="row">${tools.join("")}</p>${lists.join("")}<p class="no-entries soft">${words.nothing}</p>`;
  return [{ file: `errors${words.suffix}.html`, title: words.catalogue, language, body }, ...entries.map(({ page }) => page)];
}
