import { expect, test } from "./playground.ts";

test("the alias error is explained, one click mends it, and the rows follow the data", async ({ play, page }) => {
  await play.open();
  await expect(play.button("1.11")).toHaveAttribute("aria-pressed", "true");
  await expect(play.problems).toContainText("Alias 'word' is not allowed if other fields are referenced by position.");
  await expect(play.problems).toContainText("ROW");
  await expect(play.mapping).toContainText("By position");
  await expect(play.mapping).toContainText("fails here");
  await expect(page.locator(".cm-lintRange-error").first()).toBeVisible();

  await play.problems.getByRole("button", { name: '$("f0")' }).click();
  await expect(play.program).toContainText('$("f0").as("word")');
  await play.expectRows("Changelog", ["+I hello", "+I world", "+I flink"]);
  await expect(play.mapping).toContainText("By name");
  await expect(play.mapping).toContainText("renamed");
  await expect(play.mapping).toContainText("dropped");

  await play.data("stream").fill("tea,1\nrice,2");
  await play.expectRows("Table", ["tea", "rice"]);
});

test("a broken program keeps the last good rows, dimmed; a fix works from the keyboard and can be undone", async ({
  play,
  page,
}) => {
  await play.open();
  await play.program.press("ControlOrMeta+.");
  await play.expectRows("Table", ["hello", "world", "flink"]);
  await play.program.press("ControlOrMeta+z");
  await expect(play.verdict).toContainText("Flink 1.11 rejects this");
  await expect(page.locator(".rows")).toHaveAttribute("data-stale");
  await play.expectRows("Table", ["hello", "world", "flink"]);
});

test("hovering links the diagram and the code, both ways", async ({ play, page }) => {
  await play.open();
  await play.button("By name").click();
  await play.mapping.getByRole("button", { name: /^name/ }).hover();
  await expect.poll(async () => (await page.locator(".spotlight").allTextContents()).join("")).toBe('$("f0").as("name")');
  await play.program.getByText('"rowtime"').hover();
  await expect(play.mapping.locator(".outputs [data-lit]")).toContainText("event time");
});

test("ranges and fixes fit a program with text beyond ASCII", async ({ play }) => {
  await play.open();
  await play.program.press("ControlOrMeta+Home");
  await play.page.keyboard.insertText("// 把第一个字段叫作 word 🙂\n");
  await expect(play.problems.getByRole("button", { name: "line 7" }).first()).toBeVisible();
  await play.problems.getByRole("button", { name: '$("f0")' }).click();
  await expect(play.program).toContainText('fromDataStream(stream, $("f0").as("word"));');
});

test("strings run on 1.11 only; the releases can be compared, and the program converted and exported", async ({ play, page }) => {
  await play.open("average-string");
  await play.expectRows("Table", ["a 3.0 The average", "b 2.0 The average"]);
  await play.button("2.2").click();
  await expect(play.problems).toContainText("1.16");

  await play.showTab("Releases");
  await expect(page.getByText("The releases answer differently.")).toBeVisible();
  await expect(page.getByRole("region", { name: "Flink 1.11" })).toContainText("Runs on Flink 1.11");

  await play.showTab("Convert");
  await play.button(/^Use this form/).click();
  await expect(play.program).toContainText('$("key")');
  const download = page.waitForEvent("download");
  await play.button("Project for Flink 2.2").click();
  expect((await download).suggestedFilename()).toBe("flink-job.zip");
  await play.showTab("Result");
  await play.expectRows("Table", ["a 3.0 The average", "b 2.0 The average"]);
});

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
