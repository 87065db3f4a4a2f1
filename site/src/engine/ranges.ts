import type { Range } from "./api.ts";

export const isSomewhere = (range: Range | undefined): range is Range => range !== undefined && range.end > 0;

export const touches = (range: Range, offset: number | undefined): boolean =>
  offset !== undefined && isSomewhere(range) && range.start <= offset && offset <= range.end;

/** The item with the narrowest range that an offset touches; of equals, the first. */
export function narrowest<T extends { range: Range }>(items: readonly T[], offset: number | undefined): T | undefined {
  const width = ({ range }: T) => range.end - range.start;
  return items.filter((item) => touches(item.range, offset)).sort((a, b) => width(a) - width(b))[0];
}
