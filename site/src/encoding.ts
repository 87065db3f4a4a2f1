// The engine takes UTF-8. The browser already has the tables for other encodings, so files are decoded here.

/** The encoding that a byte order mark names, if the bytes start with one. */
export function markedEncoding([first, second, third]: Uint8Array): string | undefined {
  if (first === 0xff && second === 0xfe) return "utf-16le";
  if (first === 0xfe && second === 0xff) return "utf-16be";
  return first === 0xef && second === 0xbb && third === 0xbf ? "utf-8" : undefined;
}

/** The text of the bytes, or nothing if they are not text in that encoding. */
export function decode(bytes: Uint8Array, encoding: string): string | undefined {
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    // UTF-16 that lacks its mark is often valid UTF-8, with a NUL beside each letter.
    return /\0[^\0]\0/.test(text.slice(0, 1000)) ? undefined : text;
  } catch {
    return undefined;
  }
}

/** A few lines of a file in an encoding, from the first line that depends on the encoding. */
export function previewOf(bytes: Uint8Array, encoding: string): string {
  const firstOdd = encoding.startsWith("utf-16")
    ? 0
    : Math.max(
        0,
        bytes.findIndex((byte) => byte >= 0x80),
      );
  let start = bytes.lastIndexOf(0x0a, firstOdd) + 1;
  if (firstOdd === 0) start = 0;
  start = Math.max(start, firstOdd - 80);
  // Streaming holds back a character that the end cuts in two.
  const text = new TextDecoder(encoding).decode(bytes.subarray(start, start + 600), { stream: true });
  return text.split(/\r\n?|\n/, 6).join("\n");
}
