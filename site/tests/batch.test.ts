import { expect, test } from "./playground.ts";

test("the switch shows one query as a batch job and as a stream, and outlives a reload", async ({ play, page }) => {
  await play.open("both-ways");
  const mode = (name: string) => page.getByRole("group", { name: "Runtime mode" }).getByRole("button", { name });
  const withdrawals = page.getByRole("tabpanel").getByText("-D", { exact: true });
  await expect(mode("Batch")).toHaveAttribute("aria-pressed", "true");
  await expect(withdrawals).toHaveCount(0);

  await mode("Streaming").click();
  await expect(withdrawals.first()).toBeVisible();
  await expect(async () => {
    await page.reload();
    await expect(mode("Streaming")).toHaveAttribute("aria-pressed", "true");
  }).toPass();

  await mode("Batch").click();
  await expect(withdrawals).toHaveCount(0);
});
