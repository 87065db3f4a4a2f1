import type { ChoiceProps } from "./controls.tsx";

/** A tab list that the arrow keys move through. Its panel is the element whose id is `panel`. */
export function Tabs<T extends string>({ label, value, options, onChange, panel }: ChoiceProps<T> & { panel: string }) {
  function move(event: KeyboardEvent & { currentTarget: HTMLElement }) {
    const at = options.findIndex(([option]) => option === value);
    const targets: Record<string, number> = { ArrowRight: at + 1, ArrowLeft: at - 1, Home: 0, End: -1 };
    const target = targets[event.key];
    if (target === undefined) return;
    event.preventDefault();
    const index = (target + options.length) % options.length;
    const option = options[index];
    if (option) onChange(option[0]);
    event.currentTarget.querySelectorAll("button")[index]?.focus();
  }
  return (
    <div class="tabs" role="tablist" aria-label={label} onKeyDown={move}>
      {options.map(([option, text]) => (
        <button
          type="button"
          role="tab"
          key={option}
          id={`${panel}-${option}`}
          aria-controls={panel}
          aria-selected={option === value}
          tabIndex={option === value ? 0 : -1}
          onClick={() => onChange(option)}
        >
          {text}
        </button>
      ))}
    </div>
  );
}
