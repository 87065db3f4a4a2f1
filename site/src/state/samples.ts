// Takes in sample data that the user picked, dropped or pasted.
import { markedEncoding } from "../encoding.ts";
import { decodeFile } from "./decoding.ts";
import { warnUnsaved } from "./drafts.ts";
import { keepFile } from "./files.ts";
import { setSample, work, type Sample } from "./job.ts";
import { t } from "./settings.ts";
import { notice } from "./view.ts";

/** Larger data stays a file: an editor would be slow with it, and a draft too large. */
const maxEditableBytes = 200_000;

/** The engine's limit for one stream, checked here too so that a huge file is never read into memory. */
const maxMegabytes = 256;

/** The last file of each stream that has no byte order mark, and the sample that it became. */
const originals = new Map<string, { file: File; loaded: Sample }>();

/** The file that a sample can be decoded from again. After an edit there is none, since the edit would be lost. */
export function originalOf({ name, text, file }: Sample): File | undefined {
  const original = originals.get(name);
  return original?.loaded.text === text && original.loaded.file?.id === file?.id ? original.file : undefined;
}

/** Whether bytes start as a zip archive, such as an .xlsx file, or as an .xls file does. */
const isWorkbook = (bytes: Uint8Array) => ["80,75,3,4", "208,207,17,224"].includes(bytes.subarray(0, 4).join());

/**
 * With `currentEncoding`, asks the user for the encoding to read the file in instead. If another job is opened while the file
 * is being read, the file is left alone.
 */
export async function loadSample({ name, type, read: before }: Sample, file: File, currentEncoding?: string): Promise<void> {
  if (file.size > maxMegabytes << 20) {
    notice.value = t(
      `${file.name} is larger than ${maxMegabytes} MB, the limit for one stream in the page. The command line has no such limit.`,
      `${file.name} 大于 ${maxMegabytes} MB，超出了页面中单个流的上限。命令行没有这个限制。`,
    );
    return;
  }
  const meantFor = work.peek();
  try {
    const bytes = new Uint8Array(await file.arrayBuffer());
    if (work.peek() !== meantFor) return;
    if (isWorkbook(bytes)) {
      notice.value = t(
        `${file.name} is a workbook or an archive. Save the sheet as CSV.`,
        `${file.name} 是工作簿或压缩包。请将工作表另存为 CSV。`,
      );
      return;
    }
    const decoded = await decodeFile(file.name, bytes, currentEncoding);
    if (!decoded || work.peek() !== meantFor) return;
    const { text, encoding } = decoded;
    const isUTF8 = encoding === "utf-8";
    const options = { ...(currentEncoding ? before : undefined), encoding: isUTF8 ? undefined : encoding };
    const read = Object.values(options).some(Boolean) ? options : undefined;
    const loaded: Sample =
      bytes.length <= maxEditableBytes
        ? { name, type, read, text }
        : { name, type, read, text: "", file: keepFile(file.name, isUTF8 ? bytes : new TextEncoder().encode(text), warnUnsaved) };
    if (!markedEncoding(bytes)) originals.set(name, { file, loaded });
    setSample(loaded);
  } catch {
    notice.value = t(`${file.name} could not be read.`, `无法读取 ${file.name}。`);
  }
}

/** Data that has no line in common with what it replaces may be of the other kind: a payload, or a table of values. */
function forNewText(sample: Sample, text: string): Sample {
  const lines = sample.read?.as ? sample.text.split("\n", 100).filter(Boolean) : [];
  const replaced = lines.length > 1 && !lines.some((line) => text.includes(line));
  return replaced ? { ...sample, read: { ...sample.read, as: undefined } } : sample;
}

export function typeSample(before: Sample, text: string): void {
  const sample = forNewText(before, text);
  if (text.length <= maxEditableBytes) setSample({ ...sample, text, file: undefined });
  else void loadSample(sample, new File([text], t("pasted text", "粘贴的文本")));
}
