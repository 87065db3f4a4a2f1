import { staticHost } from "./hosts.ts";
import { expect, Playground, test } from "./playground.ts";

test.use({ serviceWorkers: "allow" });

test("a visit to the manual alone stores the whole site, under addresses with and without .html", async ({ page }) => {
  const host = await staticHost();
  await page.goto(`${host.url}manual/links.html`);
  await expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe("activated");
  host.stop();
  for (const [address, heading] of Object.entries({
    "error-alias-by-position.html": "An alias in a list that maps by position",
    "error-alias-by-position.zh": "按位置映射的列表里出现了别名",
    embedding: "Embedding",
    "embeding.html": "There is no such page",
  })) {
    await page.goto(`${host.url}manual/${address}`);
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(heading);
  }
  const play = new Playground(page, host.url);
  await play.open("select");
  await play.expectRows("Table", ["hello", "world", "flink"]);
});
