// Code that arrives whole: pasted, dropped or picked.
import type { EditorView } from "@codemirror/view";
import { asLanguage } from "../../languages.ts";
import { readText } from "../../state/decoding.ts";
import { examples, openFresh } from "../../state/examples.ts";
import { beginWork, edit, inOneStep, job, releasePicked, setFile, type Job } from "../../state/job.ts";
import { areAlike, isReplaced, isScrap } from "../../state/likeness.ts";
import { latest } from "../../state/run.ts";
import { t } from "../../state/settings.ts";
import { embedded, justArrived, lookUp, notice, openFile, tab } from "../../state/view.ts";

const traceLine = /^\s*(Exception in thread |Caused by: |([a-z]\w*\.){2,}\w+(Exception|Error): |at ([\w$/]+\.){2,}[\w$<>]+\()/;
const frameInLog = /\sat [\w$./<>]+\(\w+\.(java|scala):\d+\)/;
const codeLine = /[;{]\s*$|^\s*(val |import |\/\/|\/\*|-- )/;

/** Whether a text is plainly a stack trace, with or without a log round it. The engine finds those that are mixed with code. */
function isStackTrace(text: string): boolean {
  const lines = text
    .trimStart()
    .split("\n", 2000)
    .map((line) => line.slice(0, 500));
  const first = lines.findIndex((line) => traceLine.test(line) || frameInLog.test(line));
  return first >= 0 && !lines.slice(0, first + 1).some((line) => codeLine.test(line) && !traceLine.test(line));
}

/** Tells a program that brings its own streams from a line that means to use the ones on the page. */
const selfContained =
  /\b(class|object|import)\s|env\w*\.(?!fromDataStream|fromChangelogStream|createTemporaryView|sqlQuery)|CREATE\s+(TEMPORARY\s+)?TABLE/i;

/** What another program takes over from the job that it replaces: the user's data, the files that it uses, and a release that the user chose. */
function carriedOver(program: string): Partial<Job> {
  const { streams, files, release } = job.value;
  const words = new Set(program.split(/\W+/));
  const fromExample = (data: string) =>
    data !== "" && examples.some((example) => example.job.streams?.some(({ text }) => text === data));
  const usesFiles = files?.some(({ name }) => words.has(name.replace(/\.\w+$/, "")));
  return {
    streams: selfContained.test(program) ? streams?.filter(({ text }) => !fromExample(text)) : streams,
    files: usesFiles || isScrap(job.value.program) ? files : undefined,
    release: releasePicked.value ? release : undefined,
    language: undefined,
    table: undefined,
    options: undefined,
    events: undefined,
  };
}

/** Takes a change of the program from its editor. */
export function typeProgram(program: string): void {
  if (isReplaced(job.value.program, program)) beginWork({ program });
  else edit({ program });
}

/** A stack trace is looked up. Another job, pasted over the whole program, starts without the switches of the one before. */
export function handlePaste(event: ClipboardEvent, view: EditorView): boolean {
  const text = event.clipboardData?.getData("text/plain") ?? "";
  if (isStackTrace(text) && !embedded.value) {
    lookUp(text);
    return true;
  }
  const { state } = view;
  const { from, to } = state.selection.main;
  const whole = (state.sliceDoc(0, from) + state.sliceDoc(to)).trim() === "";
  if (!whole || isScrap(text) || state.readOnly) return false;
  justArrived.value = true;
  const before = job.value.program;
  const overExample = examples.some((example) => example.job.program === before) && text.trim() !== before.trim();
  if (areAlike(before, text) && !overExample) return false;
  // An example about time opens on its chart, which most jobs do not have.
  if (tab.value === "time") tab.value = "result";
  inOneStep(() => {
    const program = state.toText(text).toString();
    (isScrap(before) ? edit : beginWork)({ ...carriedOver(program), program });
    view.dispatch({
      changes: { from: 0, to: state.doc.length, insert: program },
      selection: { anchor: program.length },
      userEvent: "input.paste",
    });
  });
  return true;
}

/** A class that the program uses is added to it. Any other file opens as a new draft. */
export async function takeFile(file: File): Promise<void> {
  const language = asLanguage(/\.(\w+)$/.exec(file.name)?.[1]);
  if (!language || file.size > 4 << 20) {
    notice.value = t(
      `${file.name} is not a Java, Scala or SQL file. Drop data on its stream's box.`,
      `${file.name} 不是 Java、Scala 或 SQL 文件。数据文件请拖到对应的流上。`,
    );
    return;
  }
  const text = await readText(file);
  if (text === undefined) return;
  const className = file.name.replace(/\.\w+$/, "");
  const isJob = language === "sql" || /Environment\b|\btEnv\b/.test(text);
  if (!isJob && job.value.program.split(/\W+/).includes(className)) {
    setFile(file.name, text);
    openFile.value = file.name;
  } else {
    openFresh({ program: text, language });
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
