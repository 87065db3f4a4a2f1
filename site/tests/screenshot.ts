// Takes the README's picture: "make screenshot".
import { join } from "node:path";
import { root } from "./hosts.ts";
import { expect, test } from "./playground.ts";

test.use({ viewport: { width: 1366, height: 660 }, deviceScaleFactor: 1.5 });

test("the first screen", async ({ play, page }) => {
  await play.open();
  await expect(play.problems.getByRole("button", { name: '$("f0")' })).toBeVisible();
  await page.screenshot({ path: join(root, "docs/screenshot.png") });
});
