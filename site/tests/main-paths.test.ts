// The paths that most visits take. They also run in Firefox, so they use nothing that only Chromium offers a test.
import { mkdtemp, readdir, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pageHost } from "./hosts.ts";
import { expect, Parts, test } from "./playground.ts";

// Playwright reports no event for a blob that Firefox saves, so downloads are read from their folder.
test.use({
  launchOptions: [
    async ({ launchOptions }, use) => {
      const downloadsPath = await mkdtemp(join(tmpdir(), "tableplay-downloads-"));
      await use({ ...launchOptions, downloadsPath });
      await rm(downloadsPath, { recursive: true });
    },
    { scope: "worker" },
  ],
});

async function textsIn(folder = ""): Promise<string> {
  // A partial file may be renamed before it is read.
  const texts = (await readdir(folder)).map((name) => readFile(join(folder, name), "utf8").catch(() => ""));
  return (await Promise.all(texts)).join("");
}

test("a newcomer mends the first example, types a program, gives it a file, and finds it again", async ({
  play,
  page,
  launchOptions,
}) => {
  await play.open();
  await expect(play.problems).toContainText("not allowed if other fields are referenced by position");
  await play.problems
    .getByRole("button", { name: /\$\("f0"\)/ })
    .first()
    .click();
  await expect(play.verdict).toContainText("Runs on");

  await play.program.press("ControlOrMeta+a");
  await page.keyboard.insertText(`DataStream<Tuple2<String, Integer>> orders = env.addSource(new Orders());
Table result = tEnv.fromDataStream(orders).groupBy($("f0")).select($("f0"), $("f1").sum());`);
  await play.data("orders").fill("tea,3\n茶,1\ntea,2");
  await play.expectRows("Table", ["tea 5", "茶 1"]);
  await page.getByRole("slider", { name: "Position" }).press("Home");
  await play.button("Step forward").click();
  await play.expectRows("Changelog", ["+I tea 3"]);

  const file = { name: "orders.csv", mimeType: "text/csv", buffer: Buffer.from("rice,4\nrice,5\n") };
  await page.locator(".stream-box input[type=file]").first().setInputFiles(file);
  await play.expectRows("Table", ["rice 9"]);
  await play.button("Download Table as CSV").click();
  await expect.poll(() => textsIn(launchOptions.downloadsPath)).toContain("rice,9");

  await page.reload();
  await play.expectRows("Table", ["rice 9"]);
});

test("a job takes live input, shows its steps, converts, and is shared and embedded", async ({ play, page }) => {
  await play.open("late");
  await expect(page.locator(".record[data-tone=error]")).toHaveCount(1);
  await page.getByText("Feed it live").click();
  await play.button("Start the generator").click();
  await expect.poll(() => page.locator(".record").count()).toBeGreaterThan(9);
  await play.button("End the stream").click();
  await expect(play.button("Take back the end")).toBeVisible();
  await play.showTab("Steps");
  await expect(play.rows("Rows so far").first()).toBeVisible();

  await play.open("average-string");
  await play.showTab("Convert");
  await play.button(/^Use this form/).click();
  await play.showTab("Result");
  await expect(play.verdict).toContainText("Runs on Flink 2.2");
  const rows = ["a 3.0 The average", "b 2.0 The average"];
  const link = await play.shareLink();

  const host = await pageHost(`<iframe title="Job" width="900" height="600" src="${link.replace("#", "embed.html#")}"></iframe>`);
  await page.goto(host.url);
  await expect(new Parts(page.frameLocator("iframe")).rows("Changelog").last()).toContainText("3.0 The average");
  host.stop();
  await page.goto(link);
  await play.expectRows("Table", rows);
  await page.goto(`${play.site}manual/playground.html`);
  await expect(page.getByRole("heading", { name: "Live input" })).toBeVisible();
});
