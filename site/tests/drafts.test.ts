import { expect, Playground, test } from "./playground.ts";

const jobOf = (word: string) => `Table ${word} = tEnv.fromValues("${word}");`;

test("a second tab leaves the first one's draft alone, and a replaced program keeps its own", async ({
  play,
  page,
  context,
  site,
}) => {
  await play.open("select");
  await play.data("stream").fill("first,1");
  const second = new Playground(await context.newPage(), site);
  await second.open();
  await second.data("stream").fill("second,1");
  await second.program.fill(jobOf("other"));
  await second.expectRows("Table", ["other"]);
  await second.page.close();
  await page.reload();
  await play.expectRows("Table", ["first"]);

  // Neither a reload nor an undone slip adds a draft.
  await play.data("stream").fill("again,1");
  await play.program.press("ControlOrMeta+a");
  await page.keyboard.press("Backspace");
  await play.button("Undo").click();
  await play.paste(jobOf("pasted"));
  await play.expectRows("Table", ["pasted"]);
  await page.reload();
  await play.button("Drafts").click();
  const example = "Take every field, then select";
  await expect(page.locator(".draft b")).toHaveText(["pasted", example, "other", example]);
  await expect(page.locator(".draft .excerpt")).toContainText(["pasted", "again,1", "other", "second,1"]);

  const draft = page.locator(".draft").nth(1);
  await draft.getByRole("button", { name: "Rename this draft" }).click();
  await page.keyboard.type("<i>Words</i>\n");
  await draft.getByText("Preview").click();
  await expect(draft.locator(".code")).toContainText("WordSource");
  await play.button("<i>Words</i>").click();
  await play.data("stream").fill("named,1");
  await page.reload();
  await play.button("Drafts").click();
  await expect(page.locator(".draft b")).toHaveText(["<i>Words</i>", "pasted", "other", example]);
});

// As the first release stored it, with every field that it had. It must never be brought up to date.
const versionOne = {
  version: 1,
  id: "11-22",
  saved: 1767225600000,
  job: {
    program:
      "DataStream<Parcel> parcels = env.addSource(new A());\nDataStream<Parcel> more = env.addSource(new B());\n" +
      "Table both = tEnv.fromDataStream(parcels).unionAll(tEnv.fromDataStream(more));\nTable result = tEnv.fromValues(1);",
    language: "java",
    release: "1.20",
    table: "both",
    files: [{ name: "Parcel.java", text: "public class Parcel { public String depot; public int grams; }" }],
    streams: [
      { name: "parcels", text: "depot;grams\n北京;7", read: { encoding: "gbk", delimiter: ";", header: "yes" } },
      { name: "more", text: "", read: { encoding: "windows-1252" }, file: { id: "33-44", name: "more.csv", size: 21 } },
    ],
    options: { staysOpen: true, timeZone: "Asia/Shanghai", interleave: "sequence", clock: 1767225600000 },
    events: [{ kind: "record", stream: "parcels", text: "Lima;9" }],
  },
};

test("a draft of version 1 opens whole, and an edit keeps all the rest of it", async ({ play, page, site }) => {
  await page.goto(`${site}icon.svg`);
  await page.evaluate(async (draft) => {
    localStorage.setItem(`tableplay.draft.${draft.id}`, JSON.stringify(draft));
    const request = indexedDB.open("tableplay", 1);
    request.addEventListener("upgradeneeded", () =>
      request.result.createObjectStore("files").put(new TextEncoder().encode("depot,grams\nTromsø,8"), "33-44"),
    );
    await new Promise((resolve) => request.addEventListener("success", resolve));
  }, versionOne);
  await play.open();
  await play.expectRows("Table", ["北京 7", "Tromsø 8", "Lima 9"]);
  await expect(play.verdict).toContainText("Runs on Flink 1.20");
  await expect(page.getByText("stays open, Asia/Shanghai")).toBeVisible();
  await play.button("2.2").click();
  const stored = await page.evaluate(() => localStorage.getItem("tableplay.draft.11-22"));
  expect(JSON.parse(stored ?? "").job).toEqual({ ...versionOne.job, release: "2.2" });
});
