import type { ComponentChildren } from "preact";
import { Icon } from "./Icon.tsx";

/** A message whose icon, as well as its colour, tells its weight. */
export function Callout({ tone, children }: { tone: "error" | "warning" | "info"; children: ComponentChildren }) {
  return (
    <div class="callout" data-tone={tone}>
      <Icon name={tone} />
      <div class="stack tight">{children}</div>
    </div>
  );
}
