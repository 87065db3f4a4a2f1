import { expect, Parts, test } from "./playground.ts";

test("the manual and the catalogue are published, with embeds that run", async ({ page, site }) => {
  await page.goto(`${site}manual/`);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("The playground");
  await page.locator("table-play").first().scrollIntoViewIfNeeded();
  await expect(new Parts(page.frameLocator("table-play iframe").first()).verdict).toContainText("Runs on Flink");

  await page.goto(site);
  const more = await page.getByRole("link", { name: "More about this" }).first().getAttribute("href");
  await page.goto(new URL(more ?? "", site).href);
  await expect(new Parts(page.frameLocator("table-play iframe").first()).verdict).toContainText("rejects this");
  await page.getByRole("link", { name: "Error catalogue" }).click();
  await page.getByRole("link", { name: "Look up a stack trace" }).click();
  await expect(page.getByRole("dialog", { name: "Look up an error" })).toBeVisible();
});

test("the catalogue can be filtered and read in Chinese, and the theme reaches its embeds", async ({ page, site }) => {
  await page.goto(`${site}manual/errors.html`);
  await page.getByRole("link", { name: "中文" }).click();
  await page.getByRole("searchbox").fill("别名 按位置映射");
  await page.getByRole("main").getByRole("listitem").getByRole("link").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("按位置映射的列表里出现了别名");
  const [failing, mended] = [page.locator("table-play").first(), page.locator("table-play").last()];
  await expect(new Parts(failing.frameLocator("iframe")).verdict).toContainText("会拒绝");
  await page.getByRole("button", { name: "切换浅色与深色" }).click();
  await expect(failing.frameLocator("iframe").locator("html")).toHaveAttribute("data-theme", "dark");
  await mended.scrollIntoViewIfNeeded();
  await new Parts(mended.frameLocator("iframe")).expectRows("结果表", ["hello", "world"]);
});

test("the filters find a code, Flink's message and a function", async ({ page, site }) => {
  await page.goto(`${site}manual/errors.html`);
  for (const query of [
    "error[alias-by-position]",
    "ValidationException: Alias 'word' is not allowed if other fields are referenced by position.",
    "other fields are referenced by position",
  ]) {
    await page.getByRole("searchbox").fill(query);
    await expect(page.getByRole("main").getByRole("listitem").getByRole("code").last()).toHaveText("alias-by-position");
  }
  await page.goto(`${site}manual/functions.html`);
  await page.getByRole("searchbox").fill("notbetween");
  await expect(page.getByRole("main").getByRole("row")).toHaveText([/what it does/, /NOT BETWEEN/]);
  await page.getByRole("searchbox").fill("no-such-function");
  await expect(page.getByText("No function has that word.")).toBeVisible();
});

test.describe("without JavaScript", () => {
  test.use({ javaScriptEnabled: false });

  test("a marked block stays readable code", async ({ page, site }) => {
    await page.goto(`${site}manual/`);
    await expect(page.locator("pre.tableplay").first()).toContainText("fromDataStream");
  });
});
