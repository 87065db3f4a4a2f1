import { injectFaults } from "./faults.ts";
import { expect, test } from "./playground.ts";

const parcels = (count: number, depot: string) =>
  Buffer.from(`depot,grams\n${Array.from({ length: count }, (_, index) => `${depot}${index},${index}`).join("\n")}`);

test("Releases answers for the program on show, and claims only what it compared", async ({ play, page }) => {
  const panel = page.getByRole("tabpanel");
  await play.open("pojo");
  await play.pick("parcels", "large.csv", parcels(20_000, "depot"));
  await play.showTab("Releases");
  await expect(panel).toContainText("depot0");
  await expect(panel).toContainText("20,000");
  await play.program.fill(
    (await play.program.innerText()).replace('$("depot"));', '$("depot")).select($("weight").plus(700000).as("heavier"));'),
  );
  await expect(panel).toContainText("heavier");
  await expect(panel).not.toContainText("depot0");
  await expect(panel).not.toContainText("Every release gives the same answer");
  await play.program.fill("int nothing = 1;");
  await expect(panel).toContainText("Nothing ran");
  await expect(panel).not.toContainText("The same as on");
});

test("after Cancel, nothing passes the earlier answer off as the new one", async ({ play, page }) => {
  await injectFaults(page);
  await play.open("pojo");
  const box = page.getByRole("article", { name: "Stream parcels" });
  await expect(box.getByText("3 records")).toBeVisible();
  await play.pick("parcels", "new.csv", parcels(5, "HANG"));
  await play.button("Cancel").click();
  await expect(box).toContainText("Not read yet");
  await expect(box.getByText("3 records")).toBeHidden();
  await expect(play.verdict.getByRole("status")).toHaveText("What follows is from before your last change.");
  await expect(play.button("Download Table as CSV")).toBeDisabled();
  for (const tab of ["Console", "Releases", "Convert"]) {
    await play.showTab(tab);
    await expect(page.getByRole("tabpanel")).toContainText("no answer yet");
  }
  await play.button("Undo").click();
  await expect(box.getByText("3 records")).toBeVisible();
});

test("downloads show progress, and neither a second one nor an edit ends them", async ({ play, page }) => {
  await injectFaults(page);
  await play.open("select");
  await play.data("stream").fill("STALL,1");
  await play.expectRows("Table", ["STALL"]);
  await play.button("Download Changelog as JSONL").click();
  const saved: string[] = [];
  page.on("download", (download) => saved.push(download.suggestedFilename()));
  await play.button("Undo").click();
  await expect(page.getByRole("progressbar", { name: "changelog.jsonl" })).toBeVisible();
  await play.button("Cancel changelog.jsonl").click();
  await play.expectRows("Table", ["hello", "world", "flink"]);
  await page.locator(".download").evaluateAll((buttons: HTMLElement[]) => buttons.forEach((button) => button.click()));
  await expect.poll(() => saved.toSorted()).toEqual(["changelog.csv", "changelog.jsonl", "table.csv", "table.jsonl"]);
  await expect(page.getByRole("alert")).toHaveCount(0);
});
