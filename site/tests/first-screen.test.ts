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

test("the post's other examples are one click away", async ({ play }) => {
  await play.open();
  for (const [chip, mode] of [
    ["By name", "By name"],
    ["By position", "By position"],
    ["select afterwards", "Every field"],
  ] as const) {
    await play.button(chip).click();
    await expect(play.mapping.locator("figcaption .badge")).toHaveText(mode);
    await expect(play.rows("Table")).toHaveCount(3);
  }
  await play.button("A plain TableEnvironment").click();
  await expect(play.problems).toContainText("StreamTableEnvironment");
  for (const syntax of ["strings", "Java", "Scala"]) {
    await play.button(`Average: ${syntax}`).click();
    await play.expectRows("Table", ["a 3.0 The average", "b 2.0 The average"]);
  }
});

test("the post's line, pasted bare into a blank page, gets the same explanation and fix", async ({ play }) => {
  await play.open();
  await play.button("Blank page").click();
  await play.paste('fromDataStream(stream, row("f0").as("word"))');
  await expect(play.mapping).toContainText("Not a field");
  await play.problems.getByRole("button", { name: '$("f0")' }).first().click();
  await expect(play.rows("Table")).toHaveCount(8);
});

test("a warning leaves the rows, and its fix changes them", async ({ play }) => {
  await play.open("integer-average");
  await expect(play.problems).toContainText("Warning");
  await play.expectRows("Table", ["tea 2", "rice 3", "salt 4"]);
  await play.problems.locator(".button").first().click();
  await play.expectRows("Table", ["tea 2.5", "rice 3.5", "salt 4.0"]);
});
