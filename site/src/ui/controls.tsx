// Small controls with no state of their own.
import type { ComponentChildren } from "preact";
import { splitCodeSpans } from "../codeSpans.ts";
import { Icon, type IconName } from "./Icon.tsx";

/** The colour roles of tokens.css. */
export type Tone = "plain" | "accent" | "renamed" | "time" | "warning" | "error" | "info";

interface ButtonProps {
  icon?: IconName;
  look?: "primary" | "quiet";
  disabled?: boolean;
  onClick(): void;
}

export function Button({ icon, look, children, ...rest }: ButtonProps & { children: ComponentChildren }) {
  return (
    <button type="button" class={`button ${look ?? ""}`} {...rest}>
      {icon && <Icon name={icon} />}
      <span>{children}</span>
    </button>
  );
}

export function IconButton({ icon, look = "quiet", label, ...rest }: ButtonProps & { icon: IconName; label: string }) {
  return (
    <button type="button" class={`button square ${look}`} aria-label={label} title={label} {...rest}>
      <Icon name={icon} />
    </button>
  );
}

export function Badge({ tone, children }: { tone: Tone; children: ComponentChildren }) {
  return (
    <span class="badge" data-tone={tone}>
      {children}
    </span>
  );
}

export interface ChoiceProps<T extends string> {
  label: string;
  value: T | undefined;
  options: readonly (readonly [value: T, label: string])[];
  onChange(value: T): void;
}

export function Segmented<T extends string>({ label, value, options, onChange }: ChoiceProps<T>) {
  return (
    <div class="segmented" role="group" aria-label={label}>
      {options.map(([option, text]) => (
        <button type="button" key={option} aria-pressed={option === value} onClick={() => onChange(option)}>
          {text}
        </button>
      ))}
    </div>
  );
}

export function Field({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    <label class="field">
      <span>{label}</span>
      {children}
    </label>
  );
}

export function Select<T extends string>({ label, value, options, onChange }: ChoiceProps<T>) {
  return (
    <Field label={label}>
      <select value={value} onChange={(event) => onChange(event.currentTarget.value as T)}>
        {options.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </Field>
  );
}

/** Plain text in which `backticks` mark code. Nothing else is markup. */
export function Prose({ text }: { text: string }) {
  return (
    <span class="prose-text">
      {splitCodeSpans(text).map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}
    </span>
  );
}

/** Preformatted text that may scroll, and so takes the keyboard's focus. */
export function Listing({ text, wrap }: { text: string; wrap?: boolean }) {
  return (
    <pre class={wrap ? "listing wrap" : "listing"} tabIndex={wrap ? undefined : 0}>
      {text}
    </pre>
  );
}

export function Empty({ children }: { children: ComponentChildren }) {
  return <p class="empty">{children}</p>;
}
