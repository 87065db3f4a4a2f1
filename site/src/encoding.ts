// The engine takes UTF-8. The browser already has the tables for other encodings, so files are decoded here.

export const encodings = ["utf-8", "utf-16le", "utf-16be", "gbk", "windows-1252"] as const;
export type Encoding = (typeof encodings)[number];

function decodes(encoding: Encoding, bytes: Uint8Array): boolean {
  try {
    new TextDecoder(encoding, { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}

export function detectEncoding(bytes: Uint8Array): Encoding {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return "utf-16be";
  if (decodes("utf-8", bytes)) return "utf-8";
  // Chinese text has its high bytes in pairs, where a Western accent stands alone.
  const high = (index: number) => (bytes[index] ?? 0) >= 0x80;
  let paired = 0;
  let alone = 0;
  for (let i = 0; i < bytes.length; i++) {
    if (!high(i)) continue;
    if (high(i - 1) || high(i + 1)) paired++;
    else alone++;
  }
  return paired > 2 * alone && decodes("gbk", bytes) ? "gbk" : "windows-1252";
}

export async function readText(file: File): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return new TextDecoder(detectEncoding(bytes)).decode(bytes);
}
