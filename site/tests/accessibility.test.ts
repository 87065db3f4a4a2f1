import type { Page } from "@playwright/test";
import axe from "axe-core";
import { expect, test } from "./playground.ts";

async function expectNoViolations(page: Page): Promise<void> {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>("axe.run({ iframes: false, resultTypes: ['violations'] })");
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect
    .soft(serious.flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`)))
    .toEqual([]);
}

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds no serious violation in the ${colorScheme} theme`, async ({ play, page, site }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await play.open();
    await expectNoViolations(page);
    // The last good rows are dimmed, and must stay readable.
    await play.program.press("ControlOrMeta+.");
    await expect(play.verdict).toContainText("Runs on");
    await play.program.press("ControlOrMeta+z");
    await expect(play.verdict).toContainText("rejects");
    await expectNoViolations(page);

    await play.button("A late record").click();
    await page.locator(".record").first().click();
    for (const summary of await page.locator(".streams summary").all()) await summary.click();
    for (const [tab, drawn] of [
      ["Time", ".band"],
      ["Result", ".wire"],
      ["Steps", ".pipeline"],
      ["Releases", ".release"],
      ["Convert", ".listing"],
    ] as const) {
      await play.showTab(tab);
      await expect(page.locator(drawn).first()).toBeAttached();
      await expectNoViolations(page);
    }
    for (const [opener, drawn] of [
      ["Examples", ".choice"],
      ["Share", "input"],
    ] as const) {
      await play.button(opener).click();
      await expect(page.getByRole("dialog").locator(drawn).first()).toBeVisible();
      await expectNoViolations(page);
      await page.keyboard.press("Escape");
    }
    for (const file of ["embedding.html", "errors.html"]) {
      await page.goto(`${site}manual/${file}`);
      await expectNoViolations(page);
    }
  });
}

test("at 360 px nothing spills sideways, and the fix is in reach", async ({ play, page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await play.open();
  await play.problems.getByRole("button", { name: '$("f0")' }).click();
  await play.expectRows("Table", ["hello", "world", "flink"]);
  await play.button("A late record").click();
  for (const tab of ["Result", "Time", "Steps", "Console", "Releases", "Convert"]) {
    await play.showTab(tab);
    expect(await page.evaluate(() => document.documentElement.scrollWidth), tab).toBe(360);
  }
});

test("the keyboard alone reaches the fix, the tabs and the dialogs", async ({ play, page }) => {
  await play.open();
  const tabTo = async (selector: string) => {
    for (let presses = 0; presses < 60 && (await page.locator(`${selector}:focus`).count()) === 0; presses++)
      await page.keyboard.press("Tab");
  };
  await tabTo(".problem .primary");
  await page.keyboard.press("Enter");
  await play.expectRows("Table", ["hello", "world", "flink"]);
  await tabTo("[role=separator]");
  const width = () => page.locator(".program").evaluate((pane) => pane.clientWidth);
  const before = await width();
  await page.keyboard.press("ArrowRight");
  await expect.poll(width).toBeGreaterThan(before);
  await tabTo("[role=tab]");
  await page.keyboard.press("ArrowLeft");
  await expect(page.getByRole("tab", { name: "Convert" })).toHaveAttribute("aria-selected", "true");

  await play.button("Examples").press("Enter");
  await expect(page.getByRole("dialog")).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(play.button("Examples")).toBeFocused();
});

test("with reduced motion a record's values show, and nothing moves", async ({ play, page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await play.open("retraction");
  await page.getByRole("slider", { name: "Position" }).fill("3");
  await expect(play.mapping.locator(".outputs .value")).toHaveText(["tea", "2"]);
  for (const part of [".traveller", ".arriving", "tr[data-state=withdrawn]"])
    await expect(page.locator(part).first()).toHaveCSS("animation-name", "none");
});

test("the theme can be switched, and is remembered", async ({ play, page }) => {
  await play.open();
  await play.button("Switch between light and dark").click();
  await page.reload();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});

test.describe("in a Chinese browser", () => {
  test.use({ locale: "zh-CN" });

  test("the page and the explanation are Chinese, Flink's message is not, and there is a switch", async ({ play, page }) => {
    await play.open();
    await expect(page.locator("html")).toHaveAttribute("lang", "zh-Hans");
    await expect(page).toHaveTitle(/浏览器/);
    await expect(page.locator(".problem > p").first()).toContainText("字段");
    await expect(page.locator(".flink-says")).toContainText("Alias 'word' is not allowed");
    await play.button("EN").click();
    await expect(play.problems.locator(".problem > p").first()).toContainText("field");
  });
});
