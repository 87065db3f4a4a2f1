// The page's own handling of text, with no browser.
import { expect, test } from "@playwright/test";
import { splitCodeSpans } from "../src/codeSpans.ts";
import { decode, markedEncoding, previewOf } from "../src/encoding.ts";
import { Offsets } from "../src/engine/offsets.ts";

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

test("bytes are text only in an encoding that fits them, and a preview starts where encodings differ", () => {
  const western = Buffer.from("id,name\n1,tea\n2,Größe\n", "latin1");
  expect([markedEncoding(western), decode(western, "utf-8")]).toEqual([undefined, undefined]);
  expect(previewOf(western, "windows-1252")).toBe("2,Größe\n");
  expect(decode(Buffer.from("city", "utf16le"), "utf-8")).toBeUndefined();
  expect(markedEncoding(Buffer.from("\ufeff城市", "utf16le").swap16())).toBe("utf-16be");
});
