import { expect, test } from "./playground.ts";

test("the player steps, scrubs and plays, and a retraction withdraws its row", async ({ play, page }) => {
  await play.open("retraction");
  await page.getByRole("slider", { name: "Position" }).press("Home");
  await play.expectRows("Changelog", []);
  await play.button("Step forward").click();
  await play.expectRows("Changelog", ["+I tea 3"]);
  await expect(play.mapping.locator(".inputs .value")).toHaveText(["tea", "3"]);
  await expect(play.mapping.locator(".outputs .value")).toHaveText(["tea", "3"]);

  await page.getByRole("slider", { name: "Position" }).fill("3");
  await play.expectRows("Changelog", ["+I tea 3", "+I rice 1", "-U tea 3", "+U tea 5"]);
  await expect(page.locator("tr[data-state=withdrawn]")).toHaveText("tea3");
  await play.button("Step back").click();
  await play.expectRows("Table", ["tea 3", "rice 1"]);

  await page.getByLabel("Speed").selectOption("16");
  await play.button("Play").click();
  await play.expectRows("Table", ["tea 5", "rice 7", "salt 4"]);
  await expect(play.button("Play")).toBeVisible();
});

test("a row leads to its records, and a record to what became of it", async ({ play, page }) => {
  await play.open("retraction");
  await play.rows("Table").first().click();
  const lineage = page.getByRole("region", { name: "Lineage" });
  await expect(lineage.locator(".chip")).toHaveText(["stream (tea, 3)", "stream (tea, 2)"]);
  await lineage.getByRole("button", { name: "stream (tea, 2)" }).click();
  await expect(lineage).toContainText("+U (tea, 5)");
});

test("the chart marks a late record, with the reason", async ({ play, page }) => {
  await play.open("late");
  await expect(page.locator(".record")).toHaveCount(8);
  await expect(page.locator(".band[data-fired]")).toHaveCount(3);
  await page.locator(".record[data-tone=error]").press("Enter");
  await expect(page.getByRole("region", { name: "Lineage" })).toContainText(/leo, 9000.*late.*watermark/);
  await expect(page.locator(".journey .badge")).toBeInViewport();
});

test("live records, watermarks and switches change what fires", async ({ play, page }) => {
  await play.open("open-stream");
  await play.expectRows("Changelog", []);
  await page.getByText("Feed it live").click();
  await page.getByLabel("A record").fill("zoe,70000");
  await page.getByLabel("A record").press("Enter");
  await expect(play.rows("Changelog")).toHaveCount(2);
  await page.getByLabel("A watermark (ms)").fill("120000");
  await page.getByLabel("A watermark (ms)").press("Enter");
  await expect(play.rows("Changelog")).toHaveCount(3);

  await play.button("Clear live input").click();
  await play.expectRows("Changelog", []);
  await page.getByText("Switches").click();
  await page.getByLabel("After the last record").selectOption("ends");
  await page.getByLabel("Time zone").fill("Asia/Shanghai");
  await page.getByLabel("Time zone").blur();
  await expect(play.rows("Changelog").first()).toContainText("08:01:00");
});

test("the generator feeds records that the stream can read, and leaves it open until it is ended", async ({ play, page }) => {
  await play.open("tumble");
  await page.getByText("Feed it live").click();
  await page.getByLabel("Records a second").fill("20");
  await play.button("Start the generator").click();
  await expect.poll(() => page.locator(".band").count()).toBeGreaterThan(3);
  await play.button("Stop the generator").click();
  await expect(page.locator(".problem[data-tone=error]")).toHaveCount(0);
  const stillOpen = page.locator(".band:not([data-fired])");
  await expect(stillOpen.first()).toBeAttached();
  await play.button("End the stream").click();
  await expect(stillOpen).toHaveCount(0);
});

test("the order of two streams decides what an outer join takes back", async ({ play, page }) => {
  await play.open("outer-join");
  await play.button(/^priceStream prices/).click();
  await expect(play.mapping).toContainText("price");
  await page.getByText("Switches").click();
  await page.getByLabel("Records of several streams").selectOption("sequence");
  await expect(page.locator("tr[data-state=retraction]")).toHaveCount(2);
  await page.getByRole("group", { name: "But first take" }).getByRole("button", { name: "priceStream" }).click({ clickCount: 2 });
  await play.expectRows("Changelog", ["+I tea 3 4.5", "+I rice 1 1.2", "+I salt 4 NULL"]);
});

test("a step shows its rows and its state, and the cursor picks a step and an expression", async ({ play, page }) => {
  await play.open("two-levels");
  const step = page.getByRole("region", { name: "The chosen step" });
  await page.getByRole("list", { name: "Steps" }).getByRole("button").first().click();
  await expect(step).toContainText("only appends");
  await expect(play.rows("Rows so far")).toHaveCount(5);

  await page
    .getByRole("list", { name: "Steps" })
    .getByRole("button", { name: /updates/ })
    .first()
    .click();
  await expect(step).toContainText("updates earlier rows");
  await expect(step.getByRole("table").last()).toContainText("salt");
  await page.getByRole("slider", { name: "Position" }).fill("1");
  await expect(step.getByRole("table").last()).not.toContainText("salt");

  await play.program.getByText('"amount"').last().click();
  await expect(page.getByRole("region", { name: "Expression at the cursor" })).toContainText(
    /count.*BIGINT NOT NULL.*amount.*INT/i,
  );
  await play.program.getByText("WordSource").or(play.program.getByText("addSource")).first().click();
  await expect(step).toContainText("only appends");
});

test("a record sent live travels through the diagram, and the clock fires a processing-time window", async ({ play, page }) => {
  await play.open("processing-time");
  await play.expectRows("Changelog", []);
  await play.showTab("Result");
  await page.getByText("Feed it live", { exact: true }).click();
  await page.getByLabel("A record").fill("zoe");
  await page.getByLabel("A record").press("Enter");
  await expect(play.mapping.locator(".inputs .value")).toHaveText(["zoe"]);
  await play.button("Advance").click();
  await expect.poll(async () => (await play.rows("Table").allTextContents()).sort()).toEqual(["leo1", "mia2", "zoe1"]);
});

test("with a watermark only at the end, no record is late", async ({ play, page }) => {
  await play.open("late");
  await expect(page.locator(".record[data-tone=error]")).toHaveCount(1);
  await page.getByText("Switches").click();
  await page.getByLabel("A watermark comes").selectOption("end");
  await expect(page.locator(".record[data-tone=accent]")).toHaveCount(8);
});

test("a record says which step dropped it", async ({ play, page }) => {
  await play.open("whole-file");
  await page.getByText("3 records, read as").click();
  await play.rows("Records of lines").nth(1).click();
  await expect(page.getByRole("region", { name: "Lineage" })).toContainText(/cellar.*where.*dropped/);
});
