// Code that arrives whole: pasted, dropped or picked.
import type { EditorView } from "@codemirror/view";
import { readText } from "../../state/decoding.ts";
import { examples, openFresh } from "../../state/examples.ts";
import { edit, job, releasePicked, setFile } from "../../state/job.ts";
import { latest } from "../../state/run.ts";
import { t } from "../../state/settings.ts";
import { dialog, embedded, justArrived, notice, openFile, stackTrace } from "../../state/view.ts";

const stackTraceStart = /^\s*(Exception in thread |Caused by: |(\w+\.){2,}\w+(Exception|Error): |at (\w+\.){2,}[\w$.<>]+\()/;

/** Tells a program that brings its own streams from a line that means to use the ones on the page. */
const selfContained = /\b(class|object|import)\s|\benv\.|CREATE\s+TABLE/i;

/** A stack trace is looked up. A program pasted over another keeps the user's data, and sheds what an example had set. */
export function handlePaste(event: ClipboardEvent, { state }: EditorView): boolean {
  const text = event.clipboardData?.getData("text/plain") ?? "";
  if (stackTraceStart.test(text) && !embedded.value) {
    stackTrace.value = text;
    dialog.value = "lookup";
    return true;
  }
  const { from, to } = state.selection.main;
  if (to - from === state.doc.length && selfContained.test(text) && !state.readOnly) {
    justArrived.value = true;
    const fromExample = (data: string) => examples.some((example) => example.job.streams?.some((sample) => sample.text === data));
    const streams = job.value.streams?.filter((sample) => !fromExample(sample.text));
    edit({
      streams,
      release: releasePicked.value ? job.value.release : undefined,
      language: undefined,
      table: undefined,
      events: undefined,
    });
  }
  return false;
}

/** A class that the program uses is added to it. Any other file opens as a new draft. */
export async function takeFile(file: File): Promise<void> {
  if (!/\.(java|scala)$/i.test(file.name) || file.size > 4 << 20) {
    notice.value = t(
      `${file.name} is not a Java or Scala file. Drop data on its stream's box.`,
      `${file.name} 不是 Java 或 Scala 文件。数据文件请拖到对应的流上。`,
    );
    return;
  }
  const text = await readText(file);
  if (text === undefined) return;
  const className = file.name.replace(/\.\w+$/, "");
  const isJob = /Environment\b|\btEnv\b/.test(text);
  if (!isJob && job.value.program.split(/\W+/).includes(className)) {
    setFile(file.name, text);
    openFile.value = file.name;
  } else {
    openFresh({ program: text });
    edit({});
  }
}

export function addEmptyFile(): void {
  const name = (count: number) => `Class${count}.${latest.value?.answer.language ?? "java"}`;
  let count = 1;
  while (job.value.files?.some((file) => file.name === name(count))) count++;
  setFile(name(count), "");
  openFile.value = name(count);
}
