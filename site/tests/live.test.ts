import { readFile } from "node:fs/promises";
import { deflateSync } from "node:zlib";
import { expect, test } from "./playground.ts";

/** A link to the open-stream example, written as the first release wrote its links. */
async function linkWith(state: object): Promise<string> {
  const example = await readFile("examples/6-time/3-open-stream.txtar", "utf8");
  const [, program, text] = example.split(/^-- .* --\n/m);
  const whole = { program, release: "2.2", streams: [{ name: "stream", text }], ...state };
  return `#v1.${deflateSync(JSON.stringify(whole)).toString("base64url")}`;
}

const record = (text: string) => ({ kind: "record", stream: "stream", text });

test("a mistyped record is refused, any input can be removed, and the end is final", async ({ play, page }) => {
  await play.open("open-stream");
  await page.getByText("Feed it live").click();
  const [field, sent] = [page.getByLabel("A record"), page.getByRole("list", { name: "Live input" }).getByRole("listitem")];
  await expect(field).toHaveAttribute("placeholder", /^\w+,\d+$/);
  await field.fill("zoe,soon");
  await field.press("Enter");
  await expect(page.getByRole("alert").filter({ hasText: "not sent" })).toContainText("soon");
  await expect(field).toHaveValue("zoe,soon");
  await expect(sent).toHaveCount(0);

  for (const text of ["zoe,70000", "kai,5", "ida,71000"]) {
    await field.fill(text);
    await field.press("Enter");
  }
  await expect(sent).toHaveText([/zoe/, /kai/, /ida/]);
  await expect(play.problems).toContainText("live input 2");
  await play.button("Remove input 2").click();
  await expect(sent).toHaveText([/zoe/, /ida/]);
  await expect(play.rows("Changelog")).toHaveCount(2);

  await play.button("End the stream").click();
  await expect(play.rows("Changelog")).toHaveCount(4);
  await expect(field).toHaveCount(0);
  await play.button("Take back the end").click();
  await expect(play.rows("Changelog")).toHaveCount(2);
});

test("stored input opens whole, and the 501st input leaves the first in place", async ({ play, page }) => {
  const events = [record("first,70000"), record("zoe,soon"), ...Array.from({ length: 498 }, () => record("kai,130000"))];
  await page.goto(play.site + (await linkWith({ events })));
  await page.getByText("Feed it live").click();
  await expect(page.getByRole("list", { name: "Live input" })).toContainText(/zoe,soon.*left out/);
  await play.button("Take back the end").click();
  await page.getByLabel("A record").fill("kai,131000");
  await page.getByLabel("A record").press("Enter");
  await expect(page.getByText("501 sent")).toBeVisible();
  await expect(play.rows("Changelog")).toHaveCount(3);
  await expect(play.rows("Changelog").last()).toContainText("first");
});

test("past the player's inputs, late records have their lines and a step shows one moment", async ({ play, page }) => {
  const text = `${Array.from({ length: 2500 }, (_, index) => `mia,${index * 100}\n`).join("")}leo,5\nkai,6\nlast,250000\n`;
  await page.goto(play.site + (await linkWith({ streams: [{ name: "stream", text }], options: { staysOpen: true } })));
  await play.showTab("Time");
  await expect(play.rows("Late records")).toHaveText([/line 2501 of stream.*leo/, /line 2502 of stream.*kai/]);

  await play.showTab("Steps");
  const [steps, step] = [page.getByRole("list", { name: "Steps" }), page.getByRole("region", { name: "The chosen step" })];
  await steps
    .getByRole("button", { name: / 4 rows/ })
    .first()
    .click();
  await expect(play.rows("Rows so far")).toHaveCount(4);
  await expect(step.getByRole("table").last()).toContainText("last");
  await play.button("Step back").click();
  await expect(play.rows("Rows so far")).toHaveCount(3);
  await expect(step.getByRole("table").last()).not.toContainText("last");
});
