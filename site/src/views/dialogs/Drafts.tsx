// The list of drafts, each with its name and the lines that set it apart.
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { setAddress } from "../../state/address.ts";
import { currentDraft, deleteDraft, listDrafts, openDraft, renameDraft, type Draft } from "../../state/drafts.ts";
import { examples } from "../../state/examples.ts";
import type { Job } from "../../state/job.ts";
import { areAlike, likeness, tellingLines } from "../../state/likeness.ts";
import { language, t } from "../../state/settings.ts";
import { dialog } from "../../state/view.ts";
import { Code } from "../../ui/Code.tsx";
import { Badge, Button, Empty, IconButton, Listing } from "../../ui/controls.tsx";

/** Only the start of a text is compared and previewed. */
const start = (text: string) => text.slice(0, 20_000);

/** What a draft is called until the user names it: after the example that it resembles, its class, or its tables. */
function suggestName({ program: whole }: Job): string {
  const program = start(whole);
  const [closest] = examples
    .filter(({ job }) => areAlike(job.program, program))
    .sort((a, b) => likeness(b.job.program, program) - likeness(a.job.program, program));
  if (closest) return closest.title();
  const jobClass = /\bmain\b/.test(program) && /^\s*(?:public |final )*(?:class|object) (\w+)/m.exec(program)?.[1];
  const tables = Array.from(
    program.matchAll(/\b(?:val|view|table)\s+(?:if not exists )?`?(\w+)`?\s*(?:[=(]|AS\b)/gi),
    ([, name]) => name,
  );
  return jobClass || [...new Set(tables)].slice(-4).join(", ") || t("Untitled", "未命名");
}

const linesOf = ({ program, files = [], streams = [] }: Job) =>
  [program, ...[...files, ...streams].map(({ text }) => text)].flatMap((text) => tellingLines(start(text)));

/** For each draft, the lines that the fewest other drafts and examples have. */
function excerptsOf(drafts: Draft[]): string[] {
  const lines = drafts.map(({ job }) => [...new Set(linesOf(job))]);
  const uses = new Map<string, number>();
  for (const line of [...lines, ...examples.map(({ job }) => linesOf(job))].flat()) uses.set(line, (uses.get(line) ?? 0) + 1);
  return lines.map((own) => {
    const fewest = Math.min(...own.map((line) => uses.get(line) ?? 0));
    return own
      .filter((line) => uses.get(line) === fewest)
      .slice(0, 3)
      .map((line) => line.slice(0, 120))
      .join("\n");
  });
}

function facts({ saved, job: { release, files = [], streams = [], events = [] } }: Draft): string {
  const sources = streams.map(({ name, file }) => file?.name ?? name).join(", ");
  return [
    new Date(saved).toLocaleString(language.value, { dateStyle: "medium", timeStyle: "short" }),
    release && `Flink ${release}`,
    ...files.map(({ name }) => name),
    sources && t(`data: ${sources}`, `数据：${sources}`),
    events.length > 0 && t(`live input: ${events.length}`, `实时输入：${events.length}`),
  ]
    .filter(Boolean)
    .join(" · ");
}

function Preview({ job: { program, language: named, files = [], streams = [] } }: { job: Job }) {
  const [open, setOpen] = useState(false);
  // Only the colours depend on this guess.
  const syntax = named ?? (/^\s*(--|(create|select|set|insert)\s)/i.test(program) ? "sql" : "java");
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{t("Preview", "预览")}</summary>
      {open && (
        <div class="stack tight">
          <Code text={program} language={syntax} />
          {files.map(({ name, text }) => [<h3 class="mono small">{name}</h3>, <Code text={text} language={syntax} />])}
          {streams.map(({ name, text, file }) => [
            <h3 class="mono small">{name}</h3>,
            <Listing text={file?.name ?? start(text).split("\n", 8).join("\n")} />,
          ])}
        </div>
      )}
    </details>
  );
}

function NameField({ name, onDone }: { name: string; onDone(name: string): void }) {
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    field.current?.focus();
    field.current?.select();
  }, []);
  return (
    <input
      ref={field}
      type="text"
      maxLength={100}
      aria-label={t("Name of the draft", "草稿名称")}
      defaultValue={name}
      onBlur={({ currentTarget }) => onDone(currentTarget.value.trim())}
      onKeyDown={(event) => {
        if (event.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
        // Escape would close the dialog, and Enter would press the button that takes the focus.
        event.preventDefault();
        if (event.key === "Escape") event.currentTarget.value = name;
        event.currentTarget.parentElement?.querySelector("button")?.focus();
      }}
    />
  );
}

function Entry({ draft, excerpt, onChange }: { draft: Draft; excerpt?: string; onChange(): void }) {
  const [doing, setDoing] = useState<"rename" | "delete">();
  const name = useMemo(() => draft.name ?? suggestName(draft.job), [draft]);
  function resume() {
    openDraft(draft);
    setAddress("");
    dialog.value = undefined;
  }
  function rename(wanted: string) {
    if (wanted !== name) renameDraft(draft, wanted);
    setDoing(undefined);
    onChange();
  }
  function remove() {
    deleteDraft(draft);
    onChange();
  }
  return (
    <li class="draft">
      <div class="draft-head">
        {doing === "rename" ? (
          <NameField name={name} onDone={rename} />
        ) : (
          <button type="button" class="choice" onClick={resume}>
            <b>{name}</b>
            {draft.id === currentDraft.value?.id && <Badge tone="accent">{t("open", "当前")}</Badge>}
          </button>
        )}
        <IconButton
          key="rename"
          icon="rename"
          label={t("Rename this draft", "重命名这份草稿")}
          onClick={() => setDoing("rename")}
        />
        <IconButton
          key="delete"
          icon="trash"
          label={t("Delete this draft", "删除这份草稿")}
          onClick={() => setDoing(doing === "delete" ? undefined : "delete")}
        />
      </div>
      {doing === "delete" && (
        <div class="row">
          <Button onClick={remove}>{t("Delete for good", "确认删除")}</Button>
          <Button look="quiet" onClick={() => setDoing(undefined)}>
            {t("Keep it", "保留")}
          </Button>
        </div>
      )}
      <p class="soft small">{facts(draft)}</p>
      {excerpt && <pre class="excerpt">{excerpt}</pre>}
      <Preview job={draft.job} />
    </li>
  );
}

export function Drafts() {
  const [drafts, setDrafts] = useState(listDrafts);
  const excerpts = useMemo(() => excerptsOf(drafts), [drafts]);
  if (drafts.length === 0)
    return (
      <Empty>{t("Whatever you edit is kept here, in this browser.", "你编辑过的内容都会保存在这里，只存于本浏览器。")}</Empty>
    );
  return (
    <ul class="plain-list">
      {drafts.map((draft, index) => (
        <Entry key={draft.id} draft={draft} excerpt={excerpts[index]} onChange={() => setDrafts(listDrafts())} />
      ))}
    </ul>
  );
}
