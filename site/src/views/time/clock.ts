// Times on the chart and in the player. They are always UTC, as timestamps and watermarks are.

const day = 86_400_000;
const farthestDate = 8.64e15;

/** A time, as short as it can be: small samples count seconds from 1970, and real ones have dates. */
export function formatTime(millis: number): string {
  if (Math.abs(millis) < 600_000) return `${millis / 1000} s`;
  if (Math.abs(millis) > farthestDate) return String(millis);
  const text = new Date(millis)
    .toISOString()
    .replace("T", " ")
    .replace(/(\.000)?Z$/, "");
  return millis >= 0 && millis < day ? text.slice(11) : text;
}

const strides = [
  1,
  2,
  5,
  10,
  20,
  50,
  100,
  200,
  500,
  ...[1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600, 10_800, 21_600, 43_200].map((seconds) => seconds * 1000),
];

/** At most `count` round times between two others, with their labels. */
export function axisMarks(low: number, high: number, count: number): { time: number; label: string }[] {
  const least = (high - low) / Math.max(1, count);
  const stride = strides.find((length) => length >= least) ?? Math.ceil(least / day) * day;
  const first = Math.ceil(low / stride);
  return Array.from({ length: Math.max(0, Math.min(count + 1, Math.floor(high / stride) - first + 1)) }, (_, index) => {
    const time = (first + index) * stride;
    const [date = "", clock = ""] = formatTime(time).split(/(?<=-\d\d) /);
    return { time, label: clock && time % day !== 0 ? clock : date };
  });
}
