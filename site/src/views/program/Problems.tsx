import type { Diagnostic, Fix, FlinkError, Range } from "../../engine/api.ts";
import { applyFix, job, wholeText } from "../../state/job.ts";
import { latest, outdated, type Run } from "../../state/run.ts";
import { language, t } from "../../state/settings.ts";
import { embedded, lookUp, openFile, panes, pointsAt, readOnly, reveal, showChangedFile } from "../../state/view.ts";
import { Badge, Button, Prose } from "../../ui/controls.tsx";
import { Icon } from "../../ui/Icon.tsx";

/** The added file in which a range of the newest run starts, if any, and its line there. */
function placeInAddedFile({ start }: Range): { file: string; line: number } | undefined {
  const run = latest.value;
  if (!run) return undefined;
  let offset = run.source.toUnit(start) - run.job.program.length - 1;
  for (const { name, text } of run.job.files ?? []) {
    if (offset >= 0 && offset <= text.length) return { file: name, line: text.slice(0, offset).split("\n").length };
    offset -= text.length + 1;
  }
  return undefined;
}

/** A line number that lights up its code, and selects it when pressed. */
export function LineLink({ range, ...given }: { line: number; range: Range; file?: string }) {
  const { line, file } = placeInAddedFile(range) ?? given;
  function show() {
    openFile.value = file;
    reveal.value = { range };
  }
  if (!panes.value.includes("program")) return null;
  return (
    <button type="button" class="line-link" onClick={show} {...pointsAt(range)}>
      {file} {t(`line ${line}`, `第 ${line} 行`)}
    </button>
  );
}

/** Flink's exception, as a stack trace would open. */
export function exceptionText(error: FlinkError): string {
  const first = error.class ? `${error.class}: ${error.message}` : error.message;
  return error.cause ? `${first}\nCaused by: ${error.cause.class}: ${error.cause.message}` : first;
}

function FlinkSays({ error }: { error: FlinkError }) {
  const split = (error.class ?? "").lastIndexOf(".") + 1;
  const text = exceptionText(error);
  const body = (
    <pre>
      <span class="package">{text.slice(0, split)}</span>
      <wbr />
      {text.slice(split)}
    </pre>
  );
  const who = error.stage === "compile" ? t("The compiler says", "编译器报错") : t("Flink says", "Flink 报错");
  return text.length > 400 ? (
    <details class="flink-says">
      <summary>{who}</summary>
      {body}
    </details>
  ) : (
    <div class="flink-says">
      <span class="caption">{who}</span>
      {body}
    </div>
  );
}

function Problem({ problem, run }: { problem: Diagnostic; run: Run }) {
  const tone = problem.unsupported || problem.severity === "note" ? "info" : problem.severity;
  function mend(fix: Fix) {
    // The button is about to go, and the keyboard's place must not go with it.
    document.querySelector<HTMLElement>(".program")?.focus({ preventScroll: true });
    const before = job.value;
    applyFix(fix, run.source);
    showChangedFile(before);
  }
  const weight = { error: t("Error", "错误"), warning: t("Warning", "警告"), info: t("Note", "提示") }[tone];
  return (
    <li class="problem stack tight" data-tone={tone} data-code={problem.code}>
      <div class="problem-head">
        <Icon name={tone} />
        <h3>
          <span class="visually-hidden">{weight}: </span>
          <Prose text={problem.title} />
        </h3>
        {problem.line > 0 && <LineLink line={problem.line} range={problem.range} file={problem.file} />}
        <a
          class="line-link"
          aria-label={t("More about this", "了解更多")}
          href={`manual/error-${encodeURIComponent(problem.code)}${language.value === "zh" ? ".zh" : ""}.html`}
          target="_blank"
          rel="noopener"
        >
          {t("more", "更多")}
        </a>
      </div>
      <p>
        <Prose text={problem.message} />
      </p>
      {problem.related?.map(({ line, range, message }, index) => (
        <p key={index} class="related">
          <LineLink line={line} range={range} /> <Prose text={message} />
        </p>
      ))}
      <div class="row">
        {problem.unsupported && (
          <Badge tone="info">{t("Our gap, not Flink's verdict", "这是我们的缺口，不是 Flink 的结论")}</Badge>
        )}
        {problem.code === "stack-trace" && !embedded.value && (
          <Button icon="search" look="primary" onClick={() => lookUp(run.job.program)}>
            {t("Look it up", "查询这个错误")}
          </Button>
        )}
        {!readOnly.value &&
          problem.fixes?.map((fix, index) => (
            <Button
              key={index}
              icon="fix"
              disabled={outdated.value && run.source.text !== wholeText(job.value)}
              look={index === 0 && tone === "error" ? "primary" : undefined}
              onClick={() => mend(fix)}
            >
              <Prose text={fix.title} />
            </Button>
          ))}
      </div>
      {problem.flink && <FlinkSays error={problem.flink} />}
    </li>
  );
}

const order = { error: 0, warning: 1, note: 2 };
const maxListed = 50;

export function Problems() {
  const run = latest.value;
  const problems = (run?.answer.diagnostics ?? []).toSorted((a, b) => order[a.severity] - order[b.severity]);
  const passedOver = run?.answer.passedOver ?? [];
  if (!run?.job.program.trim() || problems.length + passedOver.length === 0) return null;
  const long = run.job.program.split("\n", 20).length === 20;
  return (
    <div
      class="problems stack tight"
      data-beside-long={long || undefined}
      data-stale={outdated.value || undefined}
      role="region"
      tabIndex={0}
      aria-label={t("Problems", "问题")}
    >
      {outdated.value && problems.length > 0 && (
        <p class="soft small">{t("From before your last change:", "来自你最近一次修改之前：")}</p>
      )}
      <ul class="plain-list stack tight">
        {problems.slice(0, maxListed).map((problem, index) => (
          <Problem key={index} problem={problem} run={run} />
        ))}
      </ul>
      {problems.length > maxListed && (
        <p class="soft small">{t(`And ${problems.length - maxListed} more.`, `另有 ${problems.length - maxListed} 条。`)}</p>
      )}
      {passedOver.length > 0 && (
        <details>
          <summary>{t(`Code passed over (${passedOver.length})`, `跳过的代码（${passedOver.length}）`)}</summary>
          <ul class="plain-list small">
            {passedOver.slice(0, maxListed).map(({ range, reason }, index) => (
              <li key={index}>
                <LineLink line={run.source.line(range.start)} range={range} /> <Prose text={reason} />
              </li>
            ))}
          </ul>
        </details>
      )}
    </div>
  );
}
