// The page's own handling of text, with no browser.
import { expect, test } from "@playwright/test";
import { splitCodeSpans } from "../src/codeSpans.ts";
import { detectEncoding } from "../src/encoding.ts";
import { Offsets } from "../src/engine/offsets.ts";
import { blankSecrets } from "../src/share/secrets.ts";

test("offsets convert between bytes and UTF-16 units", () => {
  const text = "aé中🙂z";
  const offsets = new Offsets(text);
  for (const unit of [0, 1, 2, 3, 5, 6]) {
    const byte = Buffer.byteLength(text.slice(0, unit));
    expect([offsets.toByte(unit), offsets.toUnit(byte)]).toEqual([byte, unit]);
  }
});

test("code spans may hold backticks", () => {
  expect(splitCodeSpans("a `b` and `` ROW<`f0`> ``, or ` alone")).toEqual(["a ", "b", " and ", "ROW<`f0`>", ", or ` alone"]);
});

test("encodings are told apart", () => {
  const samples = {
    "utf-8": Buffer.from("城市,Tromsø"),
    "utf-16le": Buffer.from("city", "utf16le"),
    "utf-16be": Buffer.from("\ufeff城市", "utf16le").swap16(),
    gbk: Buffer.from("b1b1bea92c37", "hex"),
    "windows-1252": Buffer.from("Zürich,Málaga", "latin1"),
  };
  expect(Object.values(samples).map(detectEncoding)).toEqual(Object.keys(samples));
});

test("secrets are blanked, and ordinary code is not", () => {
  const secret = [
    'String dbPassword = "hunter2";',
    'val password: String = "hunter2"',
    'props.setProperty("ssl.truststore.password", "hunter2");',
    `"'password' = 'hunter2',"`,
    '.withPassword("hunter2")',
    'DriverManager.getConnection(url, "root", "hunter2")',
    '"jdbc:mysql://db/shop?user=root&password=hunter2"',
    '"amqp://guest:hunter2@broker"',
    String.raw`"LoginModule required username=\"a\" password=\"hunter2\";"`,
  ];
  for (const program of secret) expect(blankSecrets({ program }).blanked.program).toBe(program.replace("hunter2", "***"));
  const ordinary = [
    'select($("token"), $("password").as("p"))',
    'Row.of("token", "x")',
    'String[] tokens = line.split(",");',
    'password = ""',
  ];
  for (const program of ordinary) expect(blankSecrets({ program }).found, program).toEqual([]);
});
