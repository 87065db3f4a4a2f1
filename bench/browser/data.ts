// The benchmark's data: the same seeded rows for every engine.

/** Returns whole numbers below a bound, by xorshift. */
function seeded(): (bound: number) => number {
  let state = 2463534242;
  return (bound) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) % bound;
  };
}

/** Orders as CSV with a header, one every 10 ms, by so many buyers. */
export function orders(rows: number, buyers: number): string {
  const random = seeded();
  const lines = Array.from({ length: rows }, (_, i) => `user${random(buyers)},${random(1000)},${1_700_000_000_000 + i * 10}\n`);
  return `buyer,amount,ts\n${lines.join("")}`;
}

export function people(rows: number): string {
  return `name,city\n${Array.from({ length: rows }, (_, i) => `user${i},city${i % 100}\n`).join("")}`;
}
