/** A count with commas between its thousands. The first toLocaleString would cost a page's start 30 ms. */
export const spell = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ",");
