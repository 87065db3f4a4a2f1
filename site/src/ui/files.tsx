// Files in and out of the page.
import { useRef, useState } from "preact/hooks";
import { IconButton } from "./controls.tsx";
import type { IconName } from "./Icon.tsx";

export function saveFile(name: string, contents: BlobPart): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 10_000);
}

export function FilePicker({ label, icon, onPick }: { label: string; icon: IconName; onPick(file: File): void }) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <IconButton icon={icon} label={label} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        hidden
        onChange={({ currentTarget }) => {
          for (const file of currentTarget.files ?? []) onPick(file);
          currentTarget.value = "";
        }}
      />
    </>
  );
}

/** The attributes of an element that takes dropped files, before any editor inside it can. */
export function useDropTarget(onDrop: (file: File) => void) {
  const [over, setOver] = useState(false);
  return {
    "data-dropping": over || undefined,
    onDragOver(event: DragEvent) {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setOver(true);
    },
    onDragLeave: () => setOver(false),
    onDropCapture(event: DragEvent) {
      setOver(false);
      for (const file of event.dataTransfer?.files ?? []) {
        event.preventDefault();
        event.stopPropagation();
        onDrop(file);
      }
    },
  };
}
