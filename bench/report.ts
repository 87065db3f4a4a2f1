// The lines of the table that the benchmark prints.

export interface Line {
  work: string;
  ours: string;
  beside: string;
  target: string;
  /** Undefined where there is no peer's figure to judge by. */
  met: boolean | undefined;
}

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.max(0, Math.ceil(values.length * share) - 1)] ?? NaN;
}

export const median = (values: number[]): number => percentile(values, 0.5);

export const ms = (value: number): string => `${value < 100 ? value.toFixed(1) : Math.round(value).toLocaleString("en")} ms`;

export const megabytes = (bytes: number): string => `${(bytes / 1e6).toFixed(bytes < 1e7 ? 2 : 0)} MB`;

export const kilobytes = (bytes: number): string => `${(bytes / 1e3).toFixed(bytes < 1e4 ? 1 : 0)} KB`;

export const tableHead = "| work | tableplay | beside | target | met |\n| --- | --- | --- | --- | --- |";

export function tableRow({ work, ours, beside, target, met }: Line): string {
  return `| ${work} | ${ours} | ${beside} | ${target} | ${met === undefined ? "unknown" : met ? "yes" : "no"} |`;
}

export function expectSame(what: string, ours: string, theirs: string): void {
  if (ours !== theirs || !ours) throw new Error(`${what} differs:\n${ours.slice(0, 500)}\n-- against --\n${theirs.slice(0, 500)}`);
}

export function against(work: string, ours: number, flink: number | undefined, peer: string, factor: number): Line {
  const beside = flink ? `${peer} ${ms(flink)}, ${Math.round(flink / ours)} times` : "Flink not run";
  return { work, ours: ms(ours), beside, target: `${factor} times as fast`, met: flink ? flink / ours >= factor : undefined };
}
