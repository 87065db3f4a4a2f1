import { expect, test } from "./playground.ts";

test("the player shows each candidate of a pattern, and why it died", async ({ play, page }) => {
  await play.open("price-dip");
  const search = page.getByRole("region", { name: "The search for the pattern" });
  await expect(search.getByRole("columnheader", { name: /✓/ })).toHaveCount(2);
  await expect(search.getByRole("listitem").first()).toHaveText("#1 died Row 2 does not meet the condition of DOWN.");

  await page.getByRole("slider", { name: "Position" }).fill("4");
  await expect(search.getByRole("columnheader", { name: /✓/ })).toHaveCount(0);
  await expect(search.getByRole("row").nth(3).locator(".taken")).toHaveText(["DOWN", "TOP"]);
});
