// Gathers from a trace what the event-time chart draws.
import type { Tick, WindowEvent } from "../../engine/api.ts";

export interface Dot {
  tick: number;
  time: number;
  /** Why it was dropped, if it came late. */
  late?: string;
}

/** A window, with all its keys together. */
export interface Band {
  start: number;
  end: number;
  opened: number;
  fired?: number;
  count: number;
}

/** Whether the job keeps event time. If not, records are placed by the processing-time clock. */
export const hasEventTime = (ticks: Tick[]): boolean => ticks.some(({ timestamp }) => timestamp !== undefined);

export function dots(ticks: Tick[], eventTime: boolean): Dot[] {
  return ticks.flatMap(({ kind, timestamp, clock, drops }, tick) => {
    const time = eventTime ? timestamp : clock;
    return kind === "record" && time !== undefined ? [{ tick, time, late: drops?.find(({ late }) => late)?.reason }] : [];
  });
}

export function bands(ticks: Tick[]): Band[] {
  let windows: (WindowEvent & { opened: number; firedAt?: number })[] = [];
  ticks.forEach(({ windows: events = [] }, tick) => {
    for (const event of events) {
      // A session grows by swallowing the open windows of its key that it covers. Any other window covers only itself.
      const covered = windows.filter(
        (old) =>
          old.step === event.step &&
          old.key === event.key &&
          old.firedAt === undefined &&
          old.start >= event.start &&
          old.end <= event.end,
      );
      windows = windows.filter((old) => !covered.includes(old));
      windows.push({
        ...event,
        opened: Math.min(tick, ...covered.map(({ opened }) => opened)),
        firedAt: event.fired ? tick : undefined,
      });
    }
  });
  const merged = new Map<string, Band>();
  for (const { start, end, opened, firedAt, count } of windows) {
    const band = merged.get(`${start}/${end}`);
    merged.set(`${start}/${end}`, {
      start,
      end,
      opened: Math.min(opened, band?.opened ?? opened),
      fired: firedAt ?? band?.fired,
      count: count + (band?.count ?? 0),
    });
  }
  return [...merged.values()].sort((a, b) => a.start - b.start);
}
