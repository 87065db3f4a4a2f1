import { pageHost } from "./hosts.ts";
import { expect, Parts, test } from "./playground.ts";

const script = `CREATE TABLE totals (product STRING, total_of_all_the_amounts_ordered BIGINT) WITH ('connector' = 'print');
CREATE VIEW orders AS SELECT * FROM (VALUES ('tea', 3), ('tea', 2), ('rice', 1)) AS v (product, amount);
INSERT INTO totals SELECT product, SUM(amount) FROM orders GROUP BY product;
SELECT product FROM orders WHERE amount < 2;`;

test("a pasted script shows each of its tables, and its link keeps the table and the tab", async ({ play, page, stranger }) => {
  await play.open();
  await play.paste(script);
  await play.expectRows("Table", ["rice"]);
  await expect(page.getByRole("combobox", { name: "Language of the program" })).toHaveValue("sql");
  await expect(page.locator(".table-picker optgroup")).toHaveCount(3);

  await play.program.getByText("VIEW", { exact: true }).click();
  await play.button("Show orders").click();
  await play.expectRows("Table", ["tea 3", "tea 2", "rice 1"]);
  await play.program.getByText("INTO", { exact: true }).click();
  await page.keyboard.press("ControlOrMeta+Enter");
  await play.expectRows("Table", ["tea 5", "rice 1"]);
  await expect(play.mapping).toContainText("By position");
  const longName = play.mapping.getByText("total_of_all_the_amounts_ordered");
  expect(await longName.evaluate((name) => name.scrollWidth <= name.clientWidth)).toBe(true);

  await play.showTab("Releases");
  await expect(page.locator(".release").last()).toContainText("Runs on Flink");
  await play.showTab("Convert");
  await expect(play.button(/Project for Flink/).first()).toBeVisible();
  await expect(play.button("Java DSL")).toHaveCount(0);
  await play.showTab("Console");
  await expect(page.getByRole("tabpanel")).toContainText("+U[tea, 5]");

  await stranger.page.goto(await play.shareLink());
  await expect(stranger.page.getByRole("tab", { name: "Console" })).toHaveAttribute("aria-selected", "true");
  await stranger.showTab("Result");
  await stranger.expectRows("Table", ["tea 5", "rice 1"]);
});

test("a blank SQL page completes, describes, comments and mends", async ({ play, page }) => {
  await play.open();
  await play.button("Examples").click();
  await play.button("SQL").click();
  await expect(play.program).toBeFocused();
  const take = async (typed: string, option: string) => {
    await page.keyboard.type(typed);
    await page.getByRole("option", { name: option }).first().click();
  };
  await take("crea", "CREATE TABLE");
  await take(" t (amount INT) WITH ('conn", "connector");
  await take("' = 'datag", "datagen");
  await page.keyboard.type("');\nSELECT  FROM t x");
  for (let back = 0; back < " FROM t x".length; back++) await page.keyboard.press("ArrowLeft");
  await take("x.", "amount");
  await expect(play.program).toHaveText("CREATE TABLE t (amount INT) WITH ('connector' = 'datagen');SELECT x.amount FROM t x");
  await expect(play.verdict).toContainText("Runs on Flink");

  await play.program.getByText("amount").last().hover();
  await expect(page.locator(".editor-help")).toContainText("amount: INT");
  await page.keyboard.press("Backspace");
  await play.problems
    .getByRole("button", { name: /amount/ })
    .first()
    .click();
  await expect(play.program).toContainText("x.amount FROM");
  await play.program.getByText("SELECT").click();
  await page.keyboard.press("ControlOrMeta+/");
  await expect(play.program).toContainText("-- SELECT");
});

test("the diagram shows a key that no column takes, and an insert's failing pair in a picked file", async ({ play, page }) => {
  await play.open("silent-null");
  await expect(play.mapping.locator("li[data-dropped]")).toContainText("userId");
  await expect(play.mapping.locator("li[data-fate=unfilled]")).toContainText("user_id");

  const buffer = Buffer.from(script.replace("SUM(amount)", "product"));
  await page.locator(".program input[type=file]").setInputFiles({ name: "job.SQL", mimeType: "text/plain", buffer });
  await expect(play.mapping.locator("li[data-fate=failed]")).toContainText("total_of_all_the_amounts_ordered");
});

test("a file that is read slowly stays out of the job that was opened meanwhile", async ({ play, page }) => {
  await play.open("first-query");
  await page.evaluate(() => {
    File.prototype.arrayBuffer = () =>
      new Promise((resolve) => addEventListener("read", () => resolve(new TextEncoder().encode("salt,9").buffer)));
  });
  await play.pick("orders", "slow.csv", Buffer.from("salt,9"));
  await play.open("upsert-sink");
  await expect(play.program).toContainText("upsert-kafka");
  await page.evaluate(() => dispatchEvent(new Event("read")) && new Promise((resume) => setTimeout(resume, 200)));
  await expect(play.data("orders")).not.toContainText("salt");
});

test("a marked block of SQL becomes an embed", async ({ page, site }) => {
  const host = await pageHost(
    `<pre class="tableplay"><code class="language-sql">VALUES ('tea')</code></pre><script src="${site}embed.js"></script>`,
  );
  await page.goto(host.url);
  await expect(page.locator("table-play")).toHaveAttribute("syntax", "sql");
  await new Parts(page.frameLocator("table-play iframe")).expectRows("Table", ["tea"]);
  host.stop();
});
