import { expect, test } from "./playground.ts";

test("made-up rows are said to be so, until data is given", async ({ play }) => {
  const assumed = play.page.getByRole("region", { name: "Assumed" });
  await play.open();
  await expect(assumed).toHaveCount(0);

  await play.paste(`DataStream<String> lines = env.socketTextStream("localhost", 9999);
Table result = tEnv.fromDataStream(lines);`);
  await expect(assumed).toContainText("The rows of lines are made up.");

  await play.data("lines").fill("tea\nmilk");
  await expect(assumed).toHaveCount(0);
});
