import { t } from "../state/settings.ts";

const [least, most] = [25, 75];

/** The handle between the program and the result. `share` is the program's part of their width, in percent. */
export function Splitter({ share, onChange }: { share: number; onChange(share: number): void }) {
  const set = (wanted: number) => onChange(Math.round(Math.max(least, Math.min(most, wanted)) * 10) / 10);
  function drag({ currentTarget: handle, pointerId, clientX }: PointerEvent & { currentTarget: HTMLElement }) {
    const left = handle.previousElementSibling?.getBoundingClientRect().left ?? 0;
    const right = handle.nextElementSibling?.getBoundingClientRect().right ?? 1;
    if (handle.hasPointerCapture(pointerId)) set((100 * (clientX - left)) / (right - left));
  }
  return (
    <div
      class="splitter"
      role="separator"
      tabIndex={0}
      aria-orientation="vertical"
      aria-label={t("Width of the program", "程序面板的宽度")}
      aria-valuenow={share}
      aria-valuemin={least}
      aria-valuemax={most}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={drag}
      onKeyDown={({ key }) => set(share + ({ ArrowLeft: -5, ArrowRight: 5 }[key] ?? 0))}
    />
  );
}
