import { EditorView } from "@codemirror/view";
import { assist } from "../../editor/assist.ts";
import { codeEditing } from "../../editor/code.ts";
import { marks } from "../../editor/marks.ts";
import { TextEditor } from "../../editor/TextEditor.tsx";
import { readText } from "../../encoding.ts";
import { openFresh } from "../../state/examples.ts";
import { edit, edited, job, opened, removeFile, setFile } from "../../state/job.ts";
import { currentDraft } from "../../state/drafts.ts";
import { latest } from "../../state/run.ts";
import { t } from "../../state/settings.ts";
import { dialog, notice, openFile, readOnly, stackTrace } from "../../state/view.ts";
import { Callout } from "../../ui/Callout.tsx";
import { Badge, IconButton } from "../../ui/controls.tsx";
import { FilePicker, useDropTarget } from "../../ui/files.tsx";
import { Problems } from "./Problems.tsx";

const looksLikeTrace = (text: string) =>
  /^\s*(Exception in thread |Caused by: |(\w+\.){2,}\w+(Exception|Error): |at (\w+\.){2,}[\w$.<>]+\()/.test(text);

/** A stack trace is looked up. A program pasted over a whole example does not inherit the example's release and data. */
function handlePaste(event: ClipboardEvent, { state }: EditorView): boolean {
  const text = event.clipboardData?.getData("text/plain") ?? "";
  if (looksLikeTrace(text) && !document.body.classList.contains("embedded")) {
    stackTrace.value = text;
    dialog.value = "lookup";
    return true;
  }
  const { from, to } = state.selection.main;
  const untouched = !edited.value && !currentDraft.value;
  if (untouched && to - from === state.doc.length && /\b(class|object)\s|\benv\b/.test(text)) {
    edit({
      release: undefined,
      language: undefined,
      streams: undefined,
      options: undefined,
      events: undefined,
      table: undefined,
    });
  }
  return false;
}

async function takeFile(file: File, asProgram: boolean): Promise<void> {
  if (!/\.(java|scala)$/i.test(file.name) || file.size > 4 << 20) {
    notice.value = t(
      `${file.name} is not a Java or Scala file. Drop data on its stream's box.`,
      `${file.name} 不是 Java 或 Scala 文件。数据文件请拖到对应的流上。`,
    );
    return;
  }
  const text = await readText(file);
  if (asProgram) {
    openFresh({ program: text });
    edit({});
  } else {
    setFile(file.name, text);
    openFile.value = file.name;
  }
}

function addEmptyFile(): void {
  const extension = latest.value?.answer.language ?? "java";
  let count = 1;
  while (job.value.files?.some(({ name }) => name === `Class${count}.${extension}`)) count++;
  setFile(`Class${count}.${extension}`, "");
  openFile.value = `Class${count}.${extension}`;
}

export function ProgramPane() {
  const added = job.value.files ?? [];
  const guesses = (latest.value?.answer.drafts ?? [])
    .map(({ file }) => file)
    .filter((guess) => !added.some(({ name }) => name === guess.name));
  const files = [...added, ...guesses];
  const file = files.find(({ name }) => name === openFile.value);
  const guessed = file !== undefined && guesses.includes(file);
  const drop = useDropTarget((dropped) => void takeFile(dropped, !guesses.some(({ name }) => name === dropped.name)));
  const language = latest.value?.answer.language;
  return (
    <section class="pane program" aria-labelledby="program-title" {...(readOnly.value ? {} : drop)}>
      <div class="pane-head">
        <h2 id="program-title">{t("Program", "程序")}</h2>
        {language && <Badge tone="plain">{language === "scala" ? "Scala" : "Java"}</Badge>}
        {!readOnly.value && (
          <span class="push row actions">
            <IconButton icon="add" label={t("Add a class in another file", "添加另一个文件中的类")} onClick={addEmptyFile} />
            <FilePicker
              icon="upload"
              label={t("Open a Java or Scala file", "打开 Java 或 Scala 文件")}
              onPick={(picked) => void takeFile(picked, !guesses.some(({ name }) => name === picked.name))}
            />
          </span>
        )}
      </div>
      {files.length > 0 && (
        <div class="file-bar row" role="group" aria-label={t("Files", "文件")}>
          <button type="button" class="chip" aria-pressed={!file} onClick={() => (openFile.value = undefined)}>
            {t("Main file", "主文件")}
          </button>
          {files.map((item) => (
            <button
              type="button"
              class="chip"
              key={item.name}
              aria-pressed={item === file}
              onClick={() => (openFile.value = item.name)}
            >
              {item.name} {guesses.includes(item) && <Badge tone="warning">{t("guess", "推测")}</Badge>}
            </button>
          ))}
          {file && !guessed && !readOnly.value && (
            <IconButton
              icon="trash"
              label={t(`Remove ${file.name}`, `移除 ${file.name}`)}
              onClick={() => removeFile(file.name)}
            />
          )}
        </div>
      )}
      {guessed && (
        <Callout tone="warning">
          {t(
            "This class is a guess from its uses and the data. Edit it, or paste the real one over it.",
            "这个类是根据用法和数据推测的。可以直接修改，或粘贴真正的类来替换。",
          )}
        </Callout>
      )}
      {file ? (
        <TextEditor
          key={`${opened.value}/${file.name}`}
          text={file.text}
          label={file.name}
          onChange={(text) => setFile(file.name, text)}
          hint={t("Paste the class here.", "在此粘贴类的代码。")}
          extensions={() => [codeEditing(), marks(file.name)]}
        />
      ) : (
        <TextEditor
          key={opened.value}
          text={job.value.program}
          label={t("Program", "程序")}
          onChange={(program) => edit({ program })}
          hint={t(
            "Paste a few lines, a whole Java or Scala file, or a stack trace.",
            "粘贴几行代码、整个 Java 或 Scala 文件，或一段异常堆栈。",
          )}
          extensions={() => [codeEditing(), marks(undefined), assist, EditorView.domEventHandlers({ paste: handlePaste })]}
        />
      )}
      <Problems />
    </section>
  );
}
