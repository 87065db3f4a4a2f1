// Takes in sample data that the user picked, dropped or pasted.
import { detectEncoding, type Encoding } from "../encoding.ts";
import { warnUnsaved } from "./drafts.ts";
import { keepFile } from "./files.ts";
import { setSample, type Sample } from "./job.ts";
import { t } from "./settings.ts";
import { notice } from "./view.ts";

/** Larger data stays a file: an editor would be slow with it, and a draft too large. */
const maxEditableBytes = 200_000;

/** The engine's limit for one stream, checked here too so that a huge file is never read into memory. */
const maxMegabytes = 256;

/** The last file of each stream that was not UTF-8, so that the user can have it decoded another way. */
export const originals = new Map<string, File>();

export async function loadSample({ name, type }: Sample, file: File, chosen?: Encoding): Promise<void> {
  if (file.size > maxMegabytes << 20) {
    notice.value = t(
      `${file.name} is larger than ${maxMegabytes} MB, the limit for one stream in the page. The command line has no such limit.`,
      `${file.name} 大于 ${maxMegabytes} MB，超出了页面中单个流的上限。命令行没有这个限制。`,
    );
    return;
  }
  try {
    const bytes = new Uint8Array(await file.arrayBuffer());
    const encoding = chosen ?? detectEncoding(bytes);
    const decode = () => new TextDecoder(encoding).decode(bytes);
    const read = encoding === "utf-8" && !chosen ? undefined : { encoding };
    if (read) originals.set(name, file);
    if (bytes.length <= maxEditableBytes) return setSample({ name, type, read, text: decode() });
    setSample({
      name,
      type,
      read,
      text: "",
      file: keepFile(file.name, read ? new TextEncoder().encode(decode()) : bytes, warnUnsaved),
    });
  } catch {
    notice.value = t(`${file.name} could not be read.`, `无法读取 ${file.name}。`);
  }
}

export function typeSample(sample: Sample, text: string): void {
  if (text.length <= maxEditableBytes) setSample({ ...sample, text, file: undefined });
  else void loadSample(sample, new File([text], t("pasted text", "粘贴的文本")));
}
