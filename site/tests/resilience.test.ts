import { deflateSync } from "node:zlib";
import { injectFaults } from "./faults.ts";
import { staticHost } from "./hosts.ts";
import { expect, Playground, test } from "./playground.ts";

test("work survives a reload, an example, a link and a blank page", async ({ play, page }) => {
  await play.open("by-name");
  const link = await play.shareLink();
  await page.keyboard.press("Escape");
  await play.button("select afterwards").click();
  await play.data("stream").fill("mine,1");
  await play.expectRows("Table", ["mine"]);
  await page.reload();
  await play.expectRows("Table", ["mine"]);

  await play.button("Examples").click();
  expect(await page.getByRole("dialog").getByRole("listitem").count()).toBeGreaterThanOrEqual(25);
  await play.button(/^A POJO maps by field name/).click();
  await play.data("parcels").fill("Rome,1");
  await page.goto(link);
  await expect(play.mapping).toContainText("event time");
  await play.button("Blank page").click();
  await expect(play.program).toBeFocused();

  await play.button("Drafts").click();
  await expect(page.locator(".draft")).toHaveCount(2);
  await page.locator(".draft .choice").last().click();
  await play.expectRows("Table", ["mine"]);
});

test("two tabs that edit one draft lose neither version", async ({ play, context, site }) => {
  await play.open("select");
  await play.data("stream").fill("shared,1");
  const second = new Playground(await context.newPage(), site);
  await second.open();
  await second.data("stream").fill("second,1");
  await second.expectRows("Table", ["second"]);
  await play.data("stream").fill("first,1");
  for (const [tab, word] of [
    [play, "first"],
    [second, "second"],
  ] as const) {
    await tab.page.reload();
    await tab.expectRows("Table", [word]);
  }
});

test("a run that hangs can be cancelled, gives way to an edit, and does not lock the next visit", async ({ play, page }) => {
  await injectFaults(page);
  await play.open("select");
  await play.data("stream").fill("HANG,1");
  await play.button("Cancel").click();
  await expect(page.getByRole("alert")).toContainText("cancelled");

  await play.button("Try again").click();
  await expect(play.button("Cancel")).toBeVisible();
  await play.data("stream").fill("fine,1");
  await play.expectRows("Table", ["fine"]);

  await play.data("stream").fill("HANG,1");
  await expect(play.button("Cancel")).toBeVisible();
  await page.reload();
  await expect(play.button("Run it")).toBeVisible();
  await play.data("stream").fill("mended,1");
  await play.button("Run it").click();
  await play.expectRows("Table", ["mended"]);
});

test("the page answers while the engine is busy, and an edit ends an older comparison too", async ({ play, page }) => {
  await injectFaults(page);
  await play.open("select");
  await play.data("stream").fill("STALL,1");
  await play.expectRows("Table", ["STALL"]);
  await play.showTab("Releases");
  await expect(page.getByRole("progressbar", { name: "Running on each release" })).toBeVisible();
  await play.showTab("Result");
  await play.button("Step back").click();
  await expect(page.getByRole("slider", { name: "Position" })).toHaveValue("1");
  await play.data("stream").fill("fine,1");
  await play.expectRows("Table", ["fine"]);
});

test("a job past a limit is refused as ours, with the limit's name", async ({ play }) => {
  await play.open();
  await play.program.fill('Table result = tEnv.fromValues("x").select($("f0").repeat(2000000000));');
  await expect(play.verdict).toContainText("Past one of tableplay's limits");
  await expect(play.problems).toContainText("16 MB");
});

test("an engine that dies is owned up to and replaced", async ({ play, page }) => {
  await injectFaults(page);
  await play.open("select");
  await play.data("stream").fill("CRASH,1");
  await expect(page.getByRole("alert")).toContainText("The fault is ours");
  await expect(play.data("stream")).toHaveText("CRASH,1");
  await play.data("stream").fill("again,1");
  await play.expectRows("Table", ["again"]);
});

test("a cut-off download is retried, by itself and then by hand, and the link then opens", async ({ page }) => {
  let cut = true;
  let downloads = 0;
  const host = await staticHost((file, contents) =>
    file.endsWith(".wasm") && ++downloads && cut ? contents.subarray(0, 100_000) : contents,
  );
  const play = new Playground(page, host.url);
  const state = JSON.stringify({ program: 'Table result = tEnv.fromValues("linked");' });
  await page.goto(`${host.url}#v1.${deflateSync(state).toString("base64url")}`);
  await expect(page.getByRole("alert")).toContainText("could not be downloaded");
  expect(downloads).toBeGreaterThan(1);
  cut = false;
  await play.button("Try again").click();
  await play.expectRows("Table", ["linked"]);
  host.stop();
});

test("progress shows while the engine loads, edits made meanwhile count, and a refused download is retried", async ({
  play,
  page,
  site,
}) => {
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  let asked = 0;
  await page.route("**/*.wasm", (route) =>
    ++asked === 1 ? route.fulfill({ status: 503 }) : released.then(() => route.continue()),
  );
  await page.goto(`${site}#example=select`, { waitUntil: "domcontentloaded" });
  await expect(page.getByRole("progressbar", { name: "Loading the engine" })).toBeVisible();
  await play.data("stream").fill("early,1");
  release();
  await play.expectRows("Table", ["early"]);
});

test("the first example is explained before the engine has come, and its fix runs once it has", async ({ play, page, site }) => {
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route("**/*.wasm", (route) => released.then(() => route.continue()));
  await page.goto(site, { waitUntil: "domcontentloaded" });
  await expect(play.problems).toContainText("Alias 'word' is not allowed");
  await play.problems.getByRole("button", { name: '$("f0")' }).click();
  await expect(page.getByRole("progressbar", { name: "Loading the engine" })).toBeVisible();
  release();
  await play.expectRows("Table", ["hello", "world", "flink"]);
});

test("damaged or full storage does not stop the page", async ({ play, page }) => {
  await page.addInitScript(() => {
    localStorage.setItem("tableplay.draft.a", '{"version":1,"job":{"program":7}}');
    localStorage.setItem("tableplay.draft.b", "{");
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await play.open();
  await play.data("stream").fill("unsaved,1");
  await expect(page.getByRole("alert")).toContainText("will not store your work");
});

test.describe("with the service worker", () => {
  test.use({ serviceWorkers: "allow" });

  test("the offline copy is made when the engine has come before the page's own script", async ({ play, page }) => {
    const engine = page.waitForEvent("worker");
    await page.route("**/assets/index-*.js", async (route) => {
      const worker = await engine;
      await expect.poll(() => worker.evaluate(() => "tableplay" in self)).toBe(true);
      await route.continue();
    });
    await play.open("select");
    await play.expectRows("Table", ["hello", "world", "flink"]);
    await expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe("activated");
  });

  test("the site picks up a new release, and works offline", async ({ page }) => {
    let release = "first";
    const host = await staticHost((file, contents) => {
      if (file === "index.html") return Buffer.from(contents.toString().replace("<html", `<html data-release="${release}"`));
      return file === "offline.js" ? Buffer.from(contents.toString().replace(/\b[0-9a-f]{16}\b/, release)) : contents;
    });
    const play = new Playground(page, host.url);
    const controlledBy = (name: string) =>
      expect
        .poll(() =>
          page.evaluate(async (wanted) => {
            const registration = await navigator.serviceWorker.ready;
            await registration.update();
            return (
              registration.active?.state === "activated" &&
              !registration.installing &&
              !registration.waiting &&
              (await caches.keys()).some((key) => key.endsWith(wanted))
            );
          }, name),
        )
        .toBe(true);
    await play.open("select");
    await controlledBy("first");

    release = "second";
    await page.reload();
    await expect(page.locator("html")).toHaveAttribute("data-release", "second");
    await controlledBy("second");

    host.stop();
    await page.reload();
    await expect(page.locator("html")).toHaveAttribute("data-release", "second");
    await play.expectRows("Table", ["hello", "world", "flink"]);
    // The time zones and the Chinese messages are first needed only now.
    await play.paste("SET 'table.local-time-zone' = 'Asia/Tokyo';\nSELECT FROM_UNIXTIME(0) AS t;");
    await play.expectRows("Table", ["1970-01-01 09:00:00"]);
    await play.paste("SELECT t;");
    await page.getByRole("button", { name: "中文" }).click();
    await expect(page.locator(".problems")).toContainText(/列/);
    await page.getByRole("button", { name: "EN", exact: true }).click();
    await page.getByRole("link", { name: "Manual" }).click();
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("The playground");
  });
});

test("the deepest programs within the limits fit the worker's stack", async ({ play }) => {
  const table = 'Table t = tEnv.fromValues(1).as("a"); tEnv.createTemporaryView("t", t);';
  const deepest = [
    `int x = ${"Math.abs(".repeat(60)}1${")".repeat(60)};`,
    `int x = ${"false ? 1 : ".repeat(490)}2;`,
    "static int f(int n) { return n == 0 ? 0 : Stream.of(n).map(k -> f(k - 1)).findFirst().get(); } int x = f(95);",
    'ApiExpression e = $("a"); for (int i = 0; i < 190; i++) { t = t.distinct(); e = e.plus(0); } t = t.select(e);',
    `t = tEnv.sqlQuery("SELECT ${"CASE WHEN a > 0 THEN ".repeat(60)}a${" END".repeat(60)} FROM t");`,
  ];
  await play.open("by-name");
  await play.button("Blank page").click();
  for (const [index, code] of deepest.entries()) {
    await play.program.fill(`${table}\n${code}\nTable result = t.select(lit("deep${index}"));`);
    await play.expectRows("Table", [`deep${index}`]);
  }
});
