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
  type Window = WindowEvent & { opened: number; firedAt?: number };
  const fired: Window[] = [];
  const open = new Map<string, Window[]>();
  ticks.forEach(({ windows: events = [] }, tick) => {
    for (const event of events) {
      const key = `${event.step}/${event.key}`;
      const before = open.get(key) ?? [];
      // A session grows by swallowing the open windows of its key that it covers. Any other window covers only itself.
      const covered = ({ start, end }: Window) => start >= event.start && end <= event.end;
      const window = { ...event, opened: Math.min(tick, ...before.filter(covered).map(({ opened }) => opened)) };
      const others = before.filter((old) => !covered(old));
      open.set(key, event.fired ? others : [...others, window]);
      if (event.fired) fired.push({ ...window, firedAt: tick });
    }
  });
  const merged = new Map<string, Band>();
  for (const { start, end, opened, firedAt, count } of fired.concat([...open.values()].flat())) {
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
