import { EditorView } from "@codemirror/view";
import { assist } from "../../editor/assist.ts";
import { codeEditing } from "../../editor/code.ts";
import { marks } from "../../editor/marks.ts";
import { TextEditor } from "../../editor/TextEditor.tsx";
import type { Language } from "../../engine/api.ts";
import { asLanguage, languageNames } from "../../languages.ts";
import { edit, job, opened, removeFile, setFile } from "../../state/job.ts";
import { latest, programLanguage } from "../../state/run.ts";
import { t } from "../../state/settings.ts";
import { openFile, readOnly } from "../../state/view.ts";
import { Callout } from "../../ui/Callout.tsx";
import { Badge, IconButton } from "../../ui/controls.tsx";
import { FilePicker, useDropTarget } from "../../ui/files.tsx";
import { UndoButtons } from "../Undo.tsx";
import { addEmptyFile, handlePaste, takeFile, typeProgram } from "./intake.ts";
import { Problems } from "./Problems.tsx";

function hintFor(language: Language | undefined): string {
  return language === "sql"
    ? t(
        "Write statements as in Flink's SQL client, with a semicolon after each.",
        "像在 Flink SQL 客户端中一样编写语句，每条以分号结束。",
      )
    : t(
        "Paste a few lines, a whole Java, Scala or SQL file, or a stack trace.",
        "粘贴几行代码、整个 Java、Scala 或 SQL 文件，或一段异常堆栈。",
      );
}

export function ProgramPane() {
  const added = job.value.files ?? [];
  const guesses = (latest.value?.answer.drafts ?? [])
    .map(({ file }) => file)
    .filter((guess) => !added.some(({ name }) => name === guess.name));
  const files = [...added, ...guesses];
  const file = files.find(({ name }) => name === openFile.value);
  const guessed = file !== undefined && guesses.includes(file);
  const drop = useDropTarget((dropped) => void takeFile(dropped));
  const language = programLanguage.value;
  return (
    <section class="pane program" aria-labelledby="program-title" tabIndex={-1} {...(readOnly.value ? {} : drop)}>
      <div class="pane-head">
        <h2 id="program-title">{t("Program", "程序")}</h2>
        {language && (
          <select
            class="language"
            aria-label={t("Language of the program", "程序语言")}
            value={language}
            onChange={(event) => edit({ language: asLanguage(event.currentTarget.value) })}
          >
            {languageNames.map(([value, name]) => (
              <option key={name} value={value}>
                {name}
              </option>
            ))}
          </select>
        )}
        {!readOnly.value && (
          <span class="push row actions">
            <UndoButtons />
            {language !== "sql" && (
              <IconButton icon="add" label={t("Add a class in another file", "添加另一个文件中的类")} onClick={addEmptyFile} />
            )}
            <FilePicker
              icon="upload"
              label={t("Open a Java, Scala or SQL file", "打开 Java、Scala 或 SQL 文件")}
              onPick={(picked) => void takeFile(picked)}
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
          onChange={typeProgram}
          hint={hintFor(job.value.language)}
          extensions={() => [codeEditing(), marks(undefined), assist, EditorView.domEventHandlers({ paste: handlePaste })]}
        />
      )}
      <Problems />
    </section>
  );
}
