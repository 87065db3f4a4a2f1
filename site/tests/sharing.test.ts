import { readFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync, inflateSync } from "node:zlib";
import { binaryHost, pageHost, root } from "./hosts.ts";
import { expect, Parts, Playground, test } from "./playground.ts";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

test("a long link and an iframe give another profile the same state", async ({ play, page, stranger }) => {
  await play.open("retraction");
  const history = await page.evaluate(() => window.history.length);
  await play.data("stream").fill("plum,1\nplum,2\npear,9");
  await play.button("1.20").click();
  await expect(play.verdict).toContainText("1.20: 4 changes");
  await page.getByRole("slider", { name: "Position" }).fill("1");
  const link = await play.shareLink();
  expect(link.length).toBeLessThan(2000);
  expect(await page.evaluate(() => window.history.length)).toBe(history);
  await expect(play.button("Copy as Markdown")).toBeVisible();
  await expect(play.button("Make a short link")).toHaveCount(0);

  await stranger.page.goto(link);
  await stranger.expectRows("Changelog", ["+I plum 1"]);
  await expect(stranger.button("1.20")).toHaveAttribute("aria-pressed", "true");
  await expect(stranger.data("stream")).toContainText("pear,9");

  await play.button("Copy an embed").click();
  const host = await pageHost(await page.evaluate(() => navigator.clipboard.readText()));
  await stranger.page.goto(host.url);
  await new Parts(stranger.page.frameLocator("iframe")).expectRows("Changelog", ["+I plum 1"]);
  host.stop();
});

test("a short link gives another profile the same state", async ({ page, stranger }, { outputDir }) => {
  const host = await binaryHost(outputDir);
  try {
    const play = new Playground(page, host.url);
    await play.open("select");
    await play.data("stream").fill("short,1");
    await play.button("Share").click();
    await page.route("**/api/links", (route) => route.abort(), { times: 1 });
    await play.button("Make a short link").click();
    await expect(page.getByRole("dialog").getByRole("alert")).toContainText("could not be reached");
    await play.button("Make a short link").click();
    await stranger.page.goto(await page.getByLabel("Short link").inputValue());
    await stranger.page.waitForURL(/#v1\./);
    await stranger.expectRows("Table", ["short"]);
  } finally {
    host.stop();
  }
});

test("every frozen link still opens", async ({ play, page, site }) => {
  const lines = readFileSync(join(root, "internal/link/testdata/frozen.jsonl"), "utf8").trim().split("\n");
  for (const { fragment, state } of lines.map((line) => JSON.parse(line) as { fragment: string; state: { program: string } })) {
    await page.goto(`${site}#${fragment}`);
    await expect(play.program).toContainText(state.program.split(/\r?\n/)[0] ?? "");
  }
});

test("a cut-off, newer or oversized link is explained, and leaves the draft alone", async ({ play, page, site }) => {
  await play.open("select");
  await play.data("stream").fill("mine,1");
  const link = await play.shareLink();
  for (const [address, reason] of [
    [link.slice(0, -40), /cut|damaged/],
    [`${site}#v99.AAAA`, /newer/],
    [`${site}#v1.${deflateSync(JSON.stringify({ program: " ".repeat(9 << 20) })).toString("base64url")}`, /at most 8 MB/],
    [`${site}#example=gone`, /no example/],
  ] as const) {
    await page.goto("about:blank");
    await page.goto(address);
    await expect(page.getByRole("alert")).toContainText(reason);
    await play.expectRows("Table", ["mine"]);
  }
});

test("a password is pointed out, and is blanked in the link and the report but not in the editor", async ({
  play,
  page,
  stranger,
}) => {
  await play.open("select");
  await play.program.press("ControlOrMeta+Home");
  await page.keyboard.insertText('String password = "correct-horse";\n');
  await play.button("Share").click();
  await expect(page.getByRole("dialog")).toContainText("are blanked");
  await page.getByLabel("Keep them in the link").check();
  await play.button("Copy as Markdown").click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain("correct-horse");
  await page.getByLabel("Keep them in the link").uncheck();
  await play.button("Copy an embed").click();
  const embedded = /#v1\.([\w-]+)/.exec(await page.evaluate(() => navigator.clipboard.readText()))?.[1] ?? "";
  expect(inflateSync(Buffer.from(embedded, "base64url")).toString()).toContain('password = \\"***\\"');
  await play.button("Copy as Markdown").click();
  const report = await page.evaluate(() => navigator.clipboard.readText());
  expect(report).toMatch(/```java\nString password = "\*\*\*";[^]*hello,1[^]*\+I\[hello\][^]*#v1\./);
  await expect(page.locator(".program")).toContainText("correct-horse");
  await stranger.page.goto(await page.getByRole("textbox", { name: "Link", exact: true }).inputValue());
  await expect(stranger.program).toContainText('password = "***"');
});

test("markup in a program, a name or a value stays text", async ({ play, stranger }) => {
  const markup = "<img src=x class=planted>";
  await play.open("select");
  await play.data("stream").fill(`${markup},1`);
  await play.expectRows("Table", [markup]);
  await play.program.fill(`DataStream<Tuple2<String, Long>> stream = env.addSource(new Words());
Table result = tEnv.fromDataStream(stream, $("f0").as("${markup}"));
Table other = result.select($("${markup}!"));`);
  await stranger.page.goto(await play.shareLink());
  for (const reader of [play, stranger]) {
    for (const part of [".mapping", ".problems", ".stream-box"]) await expect(reader.page.locator(part)).toContainText(markup);
    await expect(reader.page.locator(".planted")).toHaveCount(0);
  }
});
