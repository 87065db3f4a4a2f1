// Checks of the built files and of the source, with no browser.
import { resolveConfig } from "@netlify/config";
import { expect, test } from "@playwright/test";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync, constants } from "node:zlib";
import ts from "typescript";
import { contentSecurityPolicy } from "../build/policy.ts";
import { dist, root } from "./hosts.ts";

const filesIn = (directory: string, pattern: RegExp) =>
  readdirSync(directory, { recursive: true, encoding: "utf8" })
    .filter((name) => pattern.test(name))
    .map((name) => join(directory, name));

const brotliSize = (file: string) =>
  brotliCompressSync(readFileSync(file), { params: { [constants.BROTLI_PARAM_LGWIN]: 24 } }).length;

test("scripts and styles keep to their budgets", () => {
  expect(filesIn(join(dist, "assets"), /\.(js|css)$/).reduce((sum, file) => sum + brotliSize(file), 0)).toBeLessThan(250_000);
  expect(brotliSize(join(dist, "embed.js"))).toBeLessThan(10_000);
});

test("the engine keeps to its budget", () => {
  test.slow();
  const [engine = "", ...others] = filesIn(join(dist, "assets"), /\.wasm$/);
  expect(others).toEqual([]);
  test.skip(
    readFileSync(engine).subarray(0, 64).includes("go:buildid"),
    "wasm/build cannot shrink what this release of Go writes",
  );
  expect(brotliSize(engine)).toBeLessThanOrEqual(2_400_000);
});

test("every page carries the policy, and links only to files that exist", () => {
  for (const file of filesIn(dist, /\.html$/)) {
    const html = readFileSync(file, "utf8");
    expect(html, file).toContain(contentSecurityPolicy);
    const targets = Array.from(html.matchAll(/ (?:href|src)="(?!https?:)([^"#]+)/g), ([, target = ""]) => target);
    expect(
      targets.filter((target) => !existsSync(join(file, "..", target))),
      file,
    ).toEqual([]);
  }
});

test("the page names a picture for previews, and the browsers that the manual claims are those of the build", () => {
  expect(readFileSync(join(dist, "index.html"), "utf8")).toMatch(/"og:image" content="[^"]*manual\/screenshot\.png"/);
  expect(existsSync(join(dist, "manual/screenshot.png"))).toBe(true);
  const firefox = /"firefox(\d+)"/.exec(readFileSync(join(root, "site/vite.config.ts"), "utf8"))?.[1];
  expect(Number(firefox), "the styles use :has()").toBeGreaterThanOrEqual(121);
  expect(readFileSync(join(root, "docs/playground.md"), "utf8")).toContain(`Firefox ${firefox}`);
});

test("netlify.toml resolves to what the site needs", async () => {
  const { config } = await resolveConfig({ cwd: root, repositoryRoot: root, offline: true, buffer: true });
  const headers = Object.fromEntries(
    (config.headers as { for: string; values: object }[]).map((rule) => [rule.for, rule.values]),
  );
  expect(config.build).toMatchObject({ command: "make site", publish: dist, processing: { html: { pretty_urls: false } } });
  expect(headers["/*"]).toMatchObject({ "Content-Security-Policy": contentSecurityPolicy, "X-Content-Type-Options": "nosniff" });
  expect(JSON.stringify(headers)).not.toMatch(/X-Frame-Options|frame-ancestors/i);
  expect(headers["/assets/*"]).toEqual({
    "Cache-Control": "public, max-age=31536000, immutable",
    "Access-Control-Allow-Origin": "*",
  });
  expect(headers["/assets/*.wasm"]).toEqual({ "Content-Type": "application/wasm" });
  expect(config.redirects).toMatchObject([
    { from: "/api/*", to: expect.stringMatching(/^https:.*\/api\/:splat$/), status: 200, force: true },
    { from: "/s/*", to: expect.stringMatching(/^https:.*\/s\/:splat$/), status: 200, force: true },
    { from: "/manual/*", to: "/manual/404.html", status: 404 },
  ]);
});

test("none of the page's words lacks its translation", () => {
  const sameInBoth = /^(tableplay|Flink|NULL|MB|UTC)$/;
  const untranslated: string[] = [];
  const visit = (node: ts.Node): void => {
    const isWords = (text: string) => /[a-z]{2}/i.test(text) && !sameInBoth.test(text.trim());
    if (ts.isJsxText(node) && isWords(node.text)) untranslated.push(node.text.trim());
    if (ts.isJsxAttribute(node) && /^(aria-label|label|title|placeholder|hint)$/.test(node.name.getText())) {
      if (node.initializer && ts.isStringLiteral(node.initializer) && isWords(node.initializer.text))
        untranslated.push(node.getText());
    }
    if (ts.isCallExpression(node) && node.expression.getText() === "t") {
      const [english = "", chinese = ""] = node.arguments.map((argument) => argument.getText());
      const lost = (english.match(/\$\{[\w.]+\}/g) ?? []).some((slot) => !chinese.includes(slot));
      if (/^["'`]/.test(english) && (lost || !/\p{Script=Han}/u.test(chinese))) untranslated.push(english);
    }
    ts.forEachChild(node, visit);
  };
  for (const file of filesIn(join(root, "site/src"), /\.tsx?$/))
    visit(ts.createSourceFile(file, readFileSync(file, "utf8"), ts.ScriptTarget.Latest, true));
  for (const file of filesIn(join(root, "site/examples"), /\.(txt|txtar)$/)) {
    if (!/^title-zh: .*\p{Script=Han}/mu.test(readFileSync(file, "utf8"))) untranslated.push(file);
  }
  expect(untranslated).toEqual([]);
});
