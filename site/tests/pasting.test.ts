import { readFile } from "node:fs/promises";
import { expect, test } from "./playground.ts";

const job = `package shop;

import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;

public class Sales {
    public static void main(String[] args) throws Exception {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
        env.enableCheckpointing(5000);
        StreamTableEnvironment tEnv = StreamTableEnvironment.create(env);
        DataStream<String> lines = env.readTextFile("sales.txt");
        DataStream<Sale> sales = lines.map(line -> new Sale(line.split(",")[0], Integer.parseInt(line.split(",")[1])));
        Table all = tEnv.fromDataStream(sales, $("shop"), $("amount"));
        Table large = all.where($("amount").isGreater(10));
        tEnv.toAppendStream(large, Row.class).print("large");
        env.execute();
    }
}`;

test("a whole file shows its sources, its tables, its console, what was passed over and what was guessed", async ({
  play,
  page,
}) => {
  await play.open();
  await play.paste(job);
  await expect(page.getByRole("article", { name: "Stream lines" })).toContainText("made up");
  await expect(page.getByRole("article", { name: "Stream stream" })).toHaveCount(0);
  await expect(page.locator(".release-reason")).toBeVisible();
  await play.data("lines").fill("north,5\nsouth,40");
  await play.expectRows("Table", ["south 40"]);
  await expect(page.locator(".passed-over").filter({ hasText: "enableCheckpointing" })).toHaveCount(1);

  await play.showTab("Console");
  await expect(page.getByRole("tabpanel")).toContainText(/large> .*south, ?40/);
  await play.showTab("Result");
  await page.getByLabel("Table to show").selectOption("all");
  await play.expectRows("Table", ["north 5", "south 40"]);

  await play.button(/^Sale\.java/).click();
  await expect(page.getByRole("textbox", { name: "Sale.java" })).toContainText("amount");
  await page
    .getByRole("textbox", { name: "Sale.java" })
    .fill("public class Sale { public String shop; public int amount; public Sale(String s, int a) {} }");
  await expect(play.verdict).toContainText("rejects this");
});

test("a long paste opens at its error, not at its end", async ({ play, page }) => {
  await play.open();
  await play.paste(job.replace('$("amount").isGreater', '$("amuont").isGreater') + "\n// more".repeat(80));
  await expect(page.locator(".cm-lintRange-error").first()).toBeInViewport();
});

test("a record that fails shows its exception, and the rows before it", async ({ play }) => {
  await play.open("whole-file");
  await play.data("lines").fill("attic,31.5\ncellar,cold");
  await expect(play.problems).toContainText("NumberFormatException");
  await expect(play.verdict).toContainText("and then fails");
  await play.expectRows("Table", ["31.5 attic"]);
});

test("files are read as people save them, and a bad record is reported", async ({ play, page }) => {
  await play.open("pojo");
  await play.pick("parcels", "excel.csv", Buffer.from("\ufeffDepot;Grams\r\nTromsø;420\r\n", "utf16le"));
  await play.expectRows("Table", ["420 Tromsø"]);
  await play.pick(
    "parcels",
    "gbk.csv",
    Buffer.concat([Buffer.from("depot,grams\n"), Buffer.from("b1b1bea9", "hex"), Buffer.from(",7\n")]),
  );
  const question = page.getByRole("dialog", { name: "The encoding of gbk.csv" });
  await expect(question).toContainText("The file is not UTF-8 text.");
  await expect(play.button("Use this encoding")).toBeDisabled();
  await question.getByRole("combobox").selectOption("gbk");
  await expect(question).toContainText("北京,7");
  await play.button("Use this encoding").click();
  await play.expectRows("Table", ["7 北京"]);

  // These GBK bytes are valid UTF-8 too, so only the user can tell.
  await play.pick("parcels", "both.csv", Buffer.from("depot,grams\n\xc5\xae,8\n", "latin1"));
  await play.expectRows("Table", ["8 Ů"]);
  await page.getByText("1 record, read as CSV").click();
  await play.button("Encoding").click();
  await page.getByRole("dialog").getByRole("combobox").selectOption("gbk");
  await play.button("Use this encoding").click();
  await play.expectRows("Table", ["8 女"]);

  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(['[{"depot": "Lima", "grams": 75}]'], "dropped.json"));
    return transfer;
  });
  await play.data("parcels").dispatchEvent("drop", { dataTransfer });
  await play.expectRows("Table", ["75 Lima"]);

  await play.data("parcels").fill("depot,grams\nOslo,420\nLima,heavy");
  await expect(page.getByRole("article", { name: "Stream parcels" })).toContainText("Line 3 · grams");
});

test("a large file outlives a reload, is shown in a virtual table, and downloads whole", async ({ play, page }) => {
  await play.open("pojo");
  const lines = Array.from({ length: 20_000 }, (_, index) => `=depot${index},${index}`);
  await play.pick("parcels", "large.csv", Buffer.from(`depot,grams\n${lines.join("\n")}`));
  await expect(play.verdict).toContainText("20,000 changes");
  await page.reload();
  await expect(page.getByText("The first 10,000 are listed").first()).toBeVisible();
  expect(await play.rows("Changelog").count()).toBeLessThan(50);
  await page.getByRole("group", { name: "Changelog" }).evaluate((grid) => (grid.scrollTop = grid.scrollHeight));
  await expect(play.rows("Changelog").last()).toContainText("depot9999");

  const download = page.waitForEvent("download");
  await play.button("Download Table as CSV").click();
  const csv = await readFile(await (await download).path(), "utf8");
  expect(csv).toMatch(/^\ufeff/);
  expect(csv).toContain("depot19999");
  expect(csv).not.toMatch(/(^|,)"?=/m);
});

test("a pasted stack trace is looked up, and leaves the program alone", async ({ play, page }) => {
  await play.open("select");
  await play.paste(
    'Exception in thread "main" org.apache.flink.table.api.ValidationException: Too many fields referenced from an atomic type.\n\tat a.b.C.d(C.java:1)',
  );
  await expect(page.getByRole("dialog")).toContainText("POJO");
  await expect(page.locator(".program")).toContainText("WordSource");
  await play.button("Open the mended example").first().click();
  await expect(play.verdict).toContainText("Runs on Flink");
});

test("data that could mean two things is settled with a control, and an undeclared type can be picked", async ({
  play,
  page,
}) => {
  await play.open();
  await play.paste(`tEnv.executeSql("CREATE TABLE days (d DATE) WITH ('connector' = 'kafka', 'topic' = 't', 'properties.bootstrap.servers' = 'kafka:9092', 'properties.group.id' = 'g', 'format' = 'json')");
Table result = tEnv.from("days");`);
  await play.data("days").fill("d\n01/02/2024");
  await play.button("Day first").click();
  await play.expectRows("Table", ["2024-02-01"]);

  await play.program.fill("Table result = tEnv.fromDataStream(pairs);");
  await play.data("pairs").fill("tea,3");
  await page.getByRole("article", { name: "Stream pairs" }).getByText("read as CSV").first().click();
  await page.getByLabel("Element type").fill("Tuple2<String, Double>");
  await page.getByLabel("Element type").blur();
  await play.expectRows("Table", ["tea 3.0"]);
  const download = page.waitForEvent("download");
  await play.button("Download Changelog as JSONL").click();
  expect(JSON.parse(await readFile(await (await download).path(), "utf8"))).toMatchObject({ op: "+I", f0: "tea" });
});

test("data can start further down, and a part that cannot run blocks only what uses it", async ({ play, page }) => {
  await play.open("whole-file");
  await page.getByText("Start further down").click();
  await page.getByLabel("Give data to a later variable").selectOption("readings");
  await play.data("readings").fill("room,degrees\nsauna,90");
  await play.expectRows("Table", ["90.0 sauna"]);

  await play.paste(`DataStream<String> words = env.fromElements("tea");
Table all = tEnv.fromDataStream(words);
Table odd = all.select(call(Elsewhere.class, $("f0")));`);
  await expect(play.problems).toContainText("Our gap, not Flink's verdict");
  await expect(play.mapping).toContainText("f0");
  await page.getByLabel("Table to show").selectOption("all");
  await play.expectRows("Table", ["tea"]);
});

test("a new job sheds an example's switches and release in one step, and a new version of it keeps the user's", async ({
  play,
  page,
}) => {
  const ending = page.getByLabel("After the last record");
  await play.open("open-stream");
  await play.paste(job);
  await expect(page.getByRole("article", { name: "Stream lines" })).toBeVisible();
  await expect(ending).toHaveValue("ends");
  await expect(play.verdict).toContainText("Runs on");
  await play.button("Undo").click();
  await expect(play.program).toContainText("ClickSource");
  await expect(ending).toHaveValue("open");
  await play.button("Redo").click();
  await page.getByText("Switches").click();
  await ending.selectOption("open");
  await play.paste(job.replace("isGreater(10)", "isGreater(20)"));
  await expect(play.program).toContainText("isGreater(20)");
  await expect(ending).toHaveValue("open");

  await play.button("select afterwards").click();
  await play.paste('Table result = tEnv.fromValues(row(1, "a")).as("id", "name");');
  await expect(play.verdict).toContainText("Runs on Flink 2.2");
});

test("a stack trace is known beneath a log line, and gets no verdict beneath code", async ({ play, page }) => {
  const trace =
    "org.apache.flink.table.api.ValidationException: Too many fields referenced from an atomic type.\n\tat a.b.C.d(C.java:1)";
  await play.open("select");
  await play.paste(`------\n The program finished with the following exception:\n\n${trace}`);
  await expect(page.getByRole("dialog")).toContainText("POJO");
  await page.keyboard.press("Escape");
  await expect(play.program).toContainText("WordSource");
  await play.paste(`Table result = tEnv.fromValues(1);\n${trace}`);
  await expect(play.verdict).toContainText("cannot be read");
  await play.button("Look it up").click();
  await expect(page.getByRole("dialog")).toContainText("POJO");
});
