// Files that the engine is making for the user. Each has a lane of its own, so that none supersedes another.
import { signal } from "@preact/signals";
import { cancel } from "../engine/client.ts";
import { describeFailure } from "../engine/failures.ts";
import { saveFile } from "../ui/files.tsx";
import { newId } from "./files.ts";
import { notice } from "./view.ts";

export interface Download {
  name: string;
  lane: string;
}

export const downloads = signal<Download[]>([]);

function forget(download: Download): void {
  downloads.value = downloads.value.filter((other) => other !== download);
}

export function cancelDownload(download: Download): void {
  forget(download);
  cancel(download.lane);
}

/** Saves what `make` gives, which must call the engine in the lane that it is handed. */
export async function startDownload(name: string, make: (lane: string) => Promise<BlobPart>): Promise<void> {
  const download = { name, lane: `download/${newId()}` };
  const wanted = () => downloads.value.includes(download);
  downloads.value = [...downloads.value, download];
  try {
    const contents = await make(download.lane);
    if (wanted()) saveFile(name, contents);
  } catch (error) {
    if (wanted()) notice.value = `${name}: ${describeFailure(error)}`;
  } finally {
    forget(download);
  }
}
