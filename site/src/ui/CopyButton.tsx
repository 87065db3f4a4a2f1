import { useState } from "preact/hooks";
import { t } from "../state/settings.ts";
import { Button, Listing } from "./controls.tsx";

/** Copies text. Where the clipboard is forbidden, it shows the text to copy by hand. */
export function CopyButton({ label, text, look }: { label: string; text: string; look?: "primary" }) {
  const [last, setLast] = useState<{ text: string; copied: boolean }>();
  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setLast({ text, copied: true });
    } catch {
      setLast({ text, copied: false });
    }
  }
  const copied = last?.text === text ? last.copied : undefined;
  return (
    <>
      <Button icon={copied ? "check" : "copy"} look={look} onClick={() => void copy()}>
        <span aria-live="polite">{copied ? t("Copied", "已复制") : label}</span>
      </Button>
      {copied === false && <Listing text={text} wrap />}
    </>
  );
}
