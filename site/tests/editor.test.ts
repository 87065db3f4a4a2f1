import { expect, test } from "./playground.ts";

test("the editor completes columns, and explains what is hovered or being called", async ({ play, page }) => {
  await play.open("retraction");
  await play.program.getByText('"amount"').last().hover();
  await expect(page.locator(".editor-help")).toContainText("INT");

  await play.program.press("ControlOrMeta+End");
  await page.keyboard.insertText('\nTable more = orders.select($("');
  await page.keyboard.type("pro");
  await page.getByRole("option", { name: /product/ }).click();
  await expect(play.program).toContainText('orders.select($("product');
  await page.keyboard.insertText('").substring');
  await page.keyboard.type("(");
  await expect(page.locator(".signature")).toContainText("substring(");
});

test("string expressions and SQL are coloured and completed", async ({ play, page }) => {
  await play.open("average-string");
  await expect(play.program.locator(".token-function", { hasText: /^avg$/ })).toBeVisible();
  await play.program.press("ControlOrMeta+End");
  await page.keyboard.insertText('\nTable more = scores.select("key.');
  await page.keyboard.type("upp");
  await expect(page.getByRole("option", { name: /^upper/ }).first()).toBeVisible();

  await page.goto(`${play.site}#example=sql-view`);
  await expect(play.program.locator(".token-keyword", { hasText: /^HAVING$/ })).toBeVisible();
  await play.program.press("ControlOrMeta+End");
  await page.keyboard.insertText('\nTable more = tEnv.sqlQuery("SELECT nothing FROM orders");');
  await expect(page.locator(".cm-lintRange-error")).toHaveText("nothing");
  await page.keyboard.insertText('\nTable most = tEnv.sqlQuery("SELECT * FROM ');
  await page.keyboard.press("Control+Space");
  await expect(page.getByRole("listbox").getByRole("option", { name: /^orders/ })).toBeVisible();
});

test("Enter breaks the line unless a completion is being chosen, and a completion replaces the whole word", async ({
  play,
  page,
}) => {
  const { keyboard } = page;
  const chosen = page.getByRole("option", { selected: true }).and(page.locator("li"));
  /** The list ignores keys for an instant after it opens. */
  const settle = () => page.waitForTimeout(100);
  await play.open("sql-view");
  await play.program.press("ControlOrMeta+End");
  await keyboard.insertText('\nTable more = tEnv.sqlQuery("""\nSELECT amount + \nFROM orders""");');
  await keyboard.press("ArrowUp");
  await keyboard.press("End");
  await keyboard.type("to");
  await expect(page.getByRole("option", { name: /^TO_TIMESTAMP_LTZ/ })).toBeVisible();
  await expect(chosen).toHaveCount(0);
  await keyboard.type("tal");
  await settle();
  await keyboard.press("Enter");
  await expect(play.program).toContainText(/\+ total\s*FROM/);

  await keyboard.press("ControlOrMeta+End");
  await keyboard.insertText('\nTable most = orders.select($("proxyz"));');
  for (const _ of 'xyz"));') await keyboard.press("ArrowLeft");
  await keyboard.press("Control+Space");
  await expect(chosen).toContainText("product");
  await settle();
  await keyboard.press("Enter");
  await expect(play.program).toContainText('select($("product"));');

  await keyboard.press("ControlOrMeta+End");
  await keyboard.insertText("\nTable last = orders");
  await keyboard.type(".disti");
  await expect(chosen).toContainText("distinct");
  await settle();
  await keyboard.press("Enter");
  await expect(play.program).toContainText("orders.distinct()");
});
