// Event time runs to the right, and arrival downwards, so that each record has a line of its own.
import type { Tick } from "../../engine/api.ts";
import { t } from "../../state/settings.ts";
import { traced } from "../../state/view.ts";
import { useWidth } from "../../ui/useWidth.ts";
import { spellValues } from "../result/spelling.ts";
import { axisMarks, formatTime } from "./clock.ts";
import { bands, dots, hasEventTime, type Dot } from "./timeline.ts";

const margin = { top: 28, left: 30, right: 14, bottom: 22 };

/** The chart shows this many inputs, ending at the player's position. */
const maxLines = 60;

function Record({
  dot,
  tick,
  x,
  y,
  labelled,
  flipped,
}: {
  dot: Dot;
  tick: Tick;
  x: number;
  y: number;
  labelled: boolean;
  flipped: boolean;
}) {
  const choose = () => (traced.value = { tick: dot.tick });
  const values = spellValues(tick.emissions?.[0]?.values);
  const text = (dot.late ? `${t("late", "迟到")}: ` : "") + (values.length > 22 ? `${values.slice(0, 21)}…` : values);
  const label = [text, tick.stream, formatTime(dot.time), dot.late].filter(Boolean).join(" · ");
  return (
    <g
      class="record"
      transform={`translate(${x} ${y})`}
      data-tone={dot.late ? "error" : "accent"}
      role="button"
      tabindex={0}
      aria-label={label}
      onClick={choose}
      onKeyDown={({ key }) => (key === "Enter" || key === " ") && choose()}
    >
      {dot.late ? <path class="late" d="M-4 -4l8 8M4 -4l-8 8" /> : <circle r={labelled ? 4.5 : 3} />}
      {labelled && (
        <text x={flipped ? -10 : 10} dy="0.35em" text-anchor={flipped ? "end" : "start"}>
          {text}
        </text>
      )}
    </g>
  );
}

export function TimeChart({ ticks, played }: { ticks: Tick[]; played: number }) {
  const [box, width] = useWidth<HTMLDivElement>();
  const eventTime = hasEventTime(ticks);
  const first = Math.max(0, played - maxLines);
  const lines = Math.min(ticks.length, maxLines);
  const lineHeight = Math.max(7, Math.min(26, 330 / lines));
  const height = margin.top + lines * lineHeight + margin.bottom;
  const inView = dots(ticks, eventTime).filter(({ tick }) => tick >= first && tick < first + lines);
  const current = ({ fired }: { fired?: number }) => (fired ?? Infinity) >= first;

  // The axis fits everything in view, played or not, so that it holds still during play.
  const times = [
    ...inView.map(({ time }) => time),
    ...bands(ticks.slice(0, first + lines))
      .filter(current)
      .flatMap(({ start, end }) => [start, end]),
  ];
  const [least, most] =
    times.length > 0 ? [times.reduce((a, b) => Math.min(a, b)), times.reduce((a, b) => Math.max(a, b))] : [0, 0];
  const padding = Math.max((most - least) * 0.04, most === least ? 500 : 1);
  const [low, high] = [least - padding, most + padding];
  const right = width - margin.right;
  const x = (time: number) => margin.left + ((Math.min(Math.max(time, low), high) - low) / (high - low)) * (right - margin.left);
  const y = (tick: number) => margin.top + (Math.max(tick, first) - first + 0.5) * lineHeight;

  const steps = ticks.slice(first, played).flatMap(({ watermark, ended }, index) => {
    const time = ended ? high : watermark;
    return time === undefined
      ? []
      : [{ x: x(time), y: y(first + index) + (ticks[first + index]?.kind === "record" ? lineHeight / 2 : 0) }];
  });
  const watermarkPath = steps
    .map((step, index) => (index === 0 ? `M${margin.left} ${step.y}H${step.x}` : `V${step.y}H${step.x}`))
    .join("");

  return (
    <div ref={box} class="time-chart">
      {width > 0 && (
        <svg
          width={width}
          height={height}
          role="group"
          aria-label={t("Records by arrival and time", "按到达顺序和时间排列的记录")}
        >
          <g class="axis" aria-hidden="true">
            {axisMarks(low, high, Math.floor(width / 84)).map(({ time, label }) => (
              <g key={time}>
                <path d={`M${x(time)} ${margin.top - 6}V${height - 6}`} />
                <text x={x(time)} y="15" text-anchor="middle">
                  {label}
                </text>
              </g>
            ))}
            <text class="downwards" x="17" y={height / 2} text-anchor="middle">
              {t("arrival", "到达顺序")} →
            </text>
          </g>
          {steps.length > 0 && <path class="passed" d={`${watermarkPath}H${margin.left}z`} />}
          {bands(ticks.slice(0, played))
            .filter(current)
            .slice(-200)
            .map(({ start, end, opened, fired, count }, index, all) => {
              const next = all[index + 1];
              // Overlapping windows that close on the same line would write over each other.
              const room = x(next && next.fired === fired ? Math.min(next.start, end) : end) - x(start);
              const top = y(opened) - lineHeight / 2;
              const bottom =
                y(fired ?? played - 1) + (fired !== undefined && ticks[fired]?.kind !== "record" ? 0 : lineHeight / 2);
              const state =
                fired === undefined
                  ? t(`open with ${count}`, `未触发，${count} 条`)
                  : t(`fired with ${count}`, `已触发，${count} 条`);
              return (
                <g key={`${start}/${end}`} class="band" data-fired={fired !== undefined || undefined} role="img">
                  <title>{`${formatTime(start)} – ${formatTime(end)}: ${state}`}</title>
                  <rect
                    x={x(start) + 1}
                    y={top}
                    width={Math.max(1, x(end) - x(start) - 2)}
                    height={Math.max(2, bottom - top)}
                    rx="5"
                  />
                  {room > 16 && (
                    <text x={x(start) + 5} y={bottom + 12}>
                      {room > 72 ? state : count}
                    </text>
                  )}
                </g>
              );
            })}
          <path class="watermark" d={watermarkPath} />
          {inView.map((dot) => {
            const tick = ticks[dot.tick];
            return (
              tick &&
              dot.tick < played && (
                <Record
                  key={dot.tick}
                  dot={dot}
                  tick={tick}
                  x={x(dot.time)}
                  y={y(dot.tick)}
                  labelled={lineHeight >= 14}
                  flipped={x(dot.time) > width - 30 - 7 * Math.min(26, spellValues(tick.emissions?.[0]?.values).length)}
                />
              )
            );
          })}
        </svg>
      )}
    </div>
  );
}
