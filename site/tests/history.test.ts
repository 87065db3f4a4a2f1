import { expect, test } from "./playground.ts";

const parcel = "public class Parcel { public String depot; public int grams; public Parcel(String d, int g) {} }";

test("one history holds fixes, releases, switches, data and typing, wherever the focus is", async ({ play, page }) => {
  const [undo, redo] = [play.button("Undo"), play.button("Redo")];
  await play.open();
  await expect(undo).toBeDisabled();
  await play.problems.getByRole("button", { name: '$("f0")' }).click();
  await expect(play.verdict).toContainText("Runs on");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(play.verdict).toContainText("rejects this");
  await page.keyboard.press("ControlOrMeta+Shift+z");
  await expect(play.verdict).toContainText("Runs on Flink 1.11");

  await play.program.press("ControlOrMeta+End");
  await page.keyboard.insertText(" // mine");
  await play.button("2.2").click();
  await page.getByText("Switches").click();
  await page.getByLabel("After the last record").selectOption("open");
  await play.button("Discard the data of stream").click();
  await expect(page.locator(".stream-box")).toContainText("made up");
  await undo.click();
  await play.expectRows("Table", ["hello", "world", "flink"]);
  await undo.click();
  await expect(page.getByLabel("After the last record")).toHaveValue("ends");
  await play.program.press("ControlOrMeta+z");
  await expect(play.verdict).toContainText("Runs on Flink 1.11");
  await expect(play.program).toContainText("// mine");
  await undo.click();
  await expect(play.program).not.toContainText("// mine");
  await redo.click();
  await play.data("stream").fill("other,1");
  await expect(redo).toBeDisabled();

  await play.button("Average: strings").click();
  await expect(undo).toBeDisabled();
  await play.showTab("Convert");
  await play.button(/^Use this form/).click();
  await expect(play.program).toContainText('$("key")');
  await page.keyboard.press("ControlOrMeta+z");
  await expect(play.program).not.toContainText('$("key")');
});

test("a removed file, and a fix in a file out of view, come back", async ({ play, page }) => {
  const file = page.getByRole("textbox", { name: "Parcel.java" });
  await play.open("pojo");
  await play.program.fill(
    'DataStream<Parcel> parcels = env.addSource(new ParcelSource());\nTable result = tEnv.fromDataStream(parcels, $("depot"), $("grams"));',
  );
  await page
    .locator(".program input[type=file]")
    .setInputFiles({ name: "Parcel.java", mimeType: "text/plain", buffer: Buffer.from(parcel) });
  await expect(file).toHaveText(parcel);
  await play.button("Main file").click();
  await play.button("Parcel.java line 1").click();
  await expect(file).toBeFocused();
  await play.button("Main file").click();
  await play.problems.getByRole("button", { name: "Make Parcel a POJO" }).click();
  await expect(file).toContainText("Parcel()");
  await play.button("Main file").click();
  await play.program.press("ControlOrMeta+z");
  await expect(file).toHaveText(parcel);

  await play.button("Remove Parcel.java").click();
  await expect(page.getByText("This class is a guess")).toBeVisible();
  await play.button("Undo").click();
  await expect(file).toHaveText(parcel);
});
