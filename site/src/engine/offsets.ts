// The engine counts UTF-8 bytes; JavaScript and the editor count UTF-16 units.

/** Converts offsets in one text between the two. */
export class Offsets {
  /** The byte offset of each UTF-16 unit, and of the end. Absent for ASCII text, where the two agree. */
  private readonly bytes?: Uint32Array;

  constructor(readonly text: string) {
    if (!/\P{ASCII}/u.test(text)) return;
    this.bytes = new Uint32Array(text.length + 1);
    let unit = 0;
    let byte = 0;
    for (const character of text) {
      const code = character.codePointAt(0) ?? 0;
      this.bytes.fill(byte, unit, unit + character.length);
      unit += character.length;
      byte += code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    }
    this.bytes[unit] = byte;
  }

  toByte(unit: number): number {
    return this.bytes?.[unit] ?? unit;
  }

  toUnit(byte: number): number {
    if (!this.bytes) return Math.max(0, Math.min(byte, this.text.length));
    let low = 0;
    let high = this.text.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.bytes[middle] ?? 0) < byte) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  span(range: { start: number; end: number }): { from: number; to: number } {
    const from = this.toUnit(range.start);
    return { from, to: Math.max(from, this.toUnit(range.end)) };
  }

  slice(range: { start: number; end: number }): string {
    const { from, to } = this.span(range);
    return this.text.slice(from, to);
  }

  /** The line of a byte offset, counted from 1. */
  line(byte: number): number {
    return this.text.slice(0, this.toUnit(byte)).split("\n").length;
  }
}
