import { unzipSync } from "fflate";
import { spawnSync } from "node:child_process";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { root } from "./hosts.ts";
import { expect, test } from "./playground.ts";

test("a saved state is a case that tableplay test passes, until the program changes", async ({ play, page }, info) => {
  const save = async (name: string) => {
    await play.showTab("Convert");
    const download = page.waitForEvent("download");
    await play.button("Save as a test case").click();
    for (const [path, bytes] of Object.entries(unzipSync(await readFile(await (await download).path())))) {
      await mkdir(dirname(info.outputPath(name, path)), { recursive: true });
      await writeFile(info.outputPath(name, path), bytes);
    }
    await play.showTab("Result");
  };
  const runCases = () =>
    spawnSync(join(root, "bin/tableplay"), ["test", "--lang", "en", info.outputDir], { encoding: "utf8" }).stdout;

  await play.open("open-stream");
  await page.getByText("Feed it live").click();
  await page.getByLabel("A record").fill("zoe,70000");
  await page.getByLabel("A record").press("Enter");
  await page.getByLabel("A watermark (ms)").fill("120000");
  await page.getByLabel("A watermark (ms)").press("Enter");
  await expect(play.rows("Changelog")).toHaveCount(3);
  await save("live");

  await play.paste(`CREATE TABLE orders (buyer STRING, amount INT) WITH ('connector' = 'filesystem', 'path' = '/in', 'format' = 'json');
CREATE TABLE log (buyer STRING, amount INT) WITH ('connector' = 'print');
INSERT INTO log SELECT buyer, amount + 1 FROM orders;`);
  await expect(page.getByText("made up").first()).toBeVisible();
  await expect(play.rows("Changelog")).toHaveCount(8);
  await save("made-up");
  expect(runCases()).toContain("2 passed, 0 failed");

  const script = info.outputPath("made-up", "job.sql");
  await writeFile(script, (await readFile(script, "utf8")).replace("+ 1", "+ 2"));
  expect(runCases()).toContain("1 passed, 1 failed");
});
