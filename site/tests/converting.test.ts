import { strFromU8, unzipSync } from "fflate";
import { readFile } from "node:fs/promises";
import { expect, test } from "./playground.ts";

test("strings run on 1.11 only; the releases can be compared, and the program converted and exported", async ({ play, page }) => {
  await play.open("average-string");
  await play.expectRows("Table", ["a 3.0 The average", "b 2.0 The average"]);
  await play.button("2.2").click();
  await expect(play.problems).toContainText("1.16");

  await play.showTab("Releases");
  await expect(page.getByText("The releases answer differently.")).toBeVisible();
  await expect(page.getByRole("region", { name: "Flink 1.11" })).toContainText("Runs on Flink 1.11");

  await play.showTab("Convert");
  await expect(page.getByRole("insertion").last()).toContainText('$("value")');
  await play.button(/^Use this form/).click();
  await expect(play.program).toContainText('$("key")');
  const download = page.waitForEvent("download");
  await play.button("Project for Flink 2.2").click();
  const project = unzipSync(await readFile(await (await download).path()));
  expect(strFromU8(project["flink-job/pom.xml"] ?? new Uint8Array())).toContain("2.2");
  expect(Object.values(project).some((file) => strFromU8(file).includes('$("key")'))).toBe(true);
  await play.showTab("Result");
  await play.expectRows("Table", ["a 3.0 The average", "b 2.0 The average"]);
});

test("a program that is converted on 1.11 moves to the newest release, and keeps its rows", async ({ play }) => {
  await play.open("average-string");
  await play.showTab("Convert");
  await play.button("Use this form, on 2.2").click();
  await play.showTab("Result");
  await expect(play.verdict).toContainText("Runs on Flink 2.2");
  await play.expectRows("Table", ["a 3.0 The average", "b 2.0 The average"]);
});

test("undoing a conversion brings back the language with the text", async ({ play, page }) => {
  await play.open("average-java");
  await play.showTab("Convert");
  await play.button("Scala").click();
  await expect(page.getByRole("tabpanel")).toContainText('$"key"');
  await play.button(/^Use this form/).click();
  const language = page.getByLabel("Language of the program");
  await expect(language).toHaveValue("scala");
  await play.showTab("Result");
  await play.program.press("ControlOrMeta+z");
  await expect(language).toHaveValue("java");
  await expect(play.verdict).toContainText("Runs on");
});
