import type { Mapping } from "../../engine/api.ts";
import { fateTones } from "./fates.ts";
import type { Wire } from "./wiring.ts";

/** The height of each row's middle, from the top of the diagram, and the width between the two cards. */
export interface Ports {
  left: number[];
  right: number[];
  width: number;
}

export function curve({ from, to }: Pick<Wire, "from" | "to">, { left, right, width }: Ports): string {
  const [start = 0, end = 0] = [left[from], right[to]];
  return `M0 ${start}C${width * 0.55} ${start} ${width * 0.45} ${end} ${width} ${end}`;
}

function Cross({ x, y }: { x: number; y: number }) {
  return (
    <g class="cross" transform={`translate(${x} ${y})`}>
      <circle r="9" />
      <path d="M-3 -3l6 6M3 -3l-6 6" />
    </g>
  );
}

/** The lines between the cards. The cards say the same in words. */
export function Wires({
  mapping,
  wires,
  ports,
  lit,
}: {
  mapping: Mapping;
  wires: Wire[];
  ports: Ports;
  lit: (column: number) => boolean;
}) {
  const { left, right, width } = ports;
  return (
    <svg class="wires" aria-hidden="true">
      {mapping.fields?.map(
        ({ dropped }, index) =>
          dropped && !mapping.failed && <path key={index} class="stub" d={`M0 ${left[index] ?? 0}h20m0 -5v10`} />,
      )}
      {wires.map((line) => {
        const {
          from,
          to,
          column: { fate },
        } = line;
        const [start = 0, end = 0] = [left[from], right[to]];
        return (
          <g key={`${from}/${to}`} class="wire" data-tone={fateTones[fate]} data-fate={fate} data-lit={lit(to) || undefined}>
            <path class="glow" d={curve(line, ports)} />
            <path class="line" d={curve(line, ports)} />
            <circle class="port" cy={start} r="4" />
            <path class="head" d={`M${width - 7} ${end - 4.5}l7 4.5l-7 4.5z`} />
            {fate === "failed" && <Cross x={width / 2} y={(start + end) / 2} />}
          </g>
        );
      })}
      {mapping.columns?.map(
        ({ fate }, index) =>
          (fate === "failed" || fate === "unfilled") &&
          !wires.some(({ to }) => to === index) && (
            <g key={index} class="wire" data-tone={fateTones[fate]} data-fate={fate}>
              <path class="line" d={`M${width * 0.45} ${right[index] ?? 0}H${width}`} />
              <Cross x={width * 0.45} y={right[index] ?? 0} />
            </g>
          ),
      )}
    </svg>
  );
}
