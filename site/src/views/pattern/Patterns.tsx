// MATCH_RECOGNIZE at the player's moment: a key's rows down the side, and a lane for each candidate match.
import { useState } from "preact/hooks";
import type { Candidate, CandidateFate, Step } from "../../engine/api.ts";
import { played, ticks } from "../../state/player.ts";
import { shown, stale } from "../../state/run.ts";
import { t } from "../../state/settings.ts";
import { Prose } from "../../ui/controls.tsx";
import { lastRowOf, searchesOf, variablesOf, type Search } from "./search.ts";

/** Only the end of a long search is drawn. The player leads back to the rest. */
const maxRows = 40;
const maxLanes = 24;

const tones: Record<CandidateFate, string> = { open: "info", waiting: "time", matched: "accent", died: "plain" };
const marks: Record<CandidateFate, string> = { open: "…", waiting: "…", matched: "✓", died: "✗" };

const fateWords = (fate: CandidateFate) =>
  ({
    open: t("open", "进行中"),
    waiting: t("waiting", "等待中"),
    matched: t("matched", "已匹配"),
    died: t("died", "已淘汰"),
  })[fate];

function Lane({ candidate, row }: { candidate: Candidate; row: number }) {
  const variable = variablesOf(candidate)[row - candidate.first];
  return (
    <td class="lane" data-tone={tones[candidate.fate]}>
      {variable !== undefined && <span class="taken">{variable}</span>}
    </td>
  );
}

function Lanes({ search, columns }: { search: Search; columns: string[] }) {
  const rows = search.rows.slice(-maxRows);
  const lanes = search.candidates.filter((candidate) => lastRowOf(candidate) >= (rows[0]?.number ?? 0)).slice(-maxLanes);
  return (
    <>
      <div class="pattern-lanes" tabIndex={0} role="group" aria-label={t("Rows and candidates", "行与候选")}>
        <table class="mono">
          <thead>
            <tr>
              <th scope="col">{t("row", "行")}</th>
              {lanes.map(({ id, fate }) => (
                <th key={id} scope="col" class="lane" data-tone={tones[fate]} title={fateWords(fate)}>
                  #{id} {marks[fate]}
                </th>
              ))}
              {columns.map((name) => (
                <th key={name} scope="col">
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ number, values }) => (
              <tr key={number}>
                <th scope="row">{number}</th>
                {lanes.map((candidate) => (
                  <Lane key={candidate.id} candidate={candidate} row={number} />
                ))}
                {values?.map((value, index) => (
                  <td key={index}>{value ?? <span class="soft">NULL</span>}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {lanes.length === 0 && (
        <p class="soft small">
          {t("No row so far meets the condition that starts the pattern.", "到目前为止，还没有哪一行满足模式开头的条件。")}
        </p>
      )}
      <ul class="pattern-fates small">
        {lanes
          .filter(({ reason }) => reason)
          .map(({ id, fate, reason = "" }) => (
            <li key={id} data-tone={tones[fate]}>
              <b>
                #{id} {fateWords(fate)}
              </b>{" "}
              <Prose text={reason} />
            </li>
          ))}
      </ul>
    </>
  );
}

function Pattern({ step, input }: { step: Step; input: Step | undefined }) {
  const [picked, pick] = useState<string>();
  const { searches, latestKey } = searchesOf(ticks.value.slice(0, played.value), step.id);
  const search = searches.find(({ key }) => key === picked) ?? searches.find(({ key }) => key === latestKey);
  return (
    <section
      class="stack tight"
      aria-label={t("The search for the pattern", "模式的查找过程")}
      data-stale={stale.value || undefined}
    >
      <div class="row">
        <h3 class="caption">{t("Candidate matches", "候选匹配")}</h3>
        {searches.length > 1 && (
          <select
            class="push"
            aria-label={t("Partition key", "分区键")}
            value={search?.key}
            onChange={(event) => pick(event.currentTarget.value)}
          >
            {searches.map(({ key }) => (
              <option key={key}>{key}</option>
            ))}
          </select>
        )}
      </div>
      {search ? (
        <Lanes search={search} columns={(input?.schema ?? []).map(({ name }) => name)} />
      ) : (
        <p class="soft small">
          {t(
            "The pattern has seen no row yet. It takes each one once the watermark has passed it.",
            "模式还没有看到任何行。水位线越过一行之后，它才会处理这一行。",
          )}
        </p>
      )}
    </section>
  );
}

export function Patterns() {
  const { steps = [], trace } = shown.value?.answer ?? {};
  if (!trace) return null;
  return (
    <>
      {steps
        .filter(({ kind }) => kind === "pattern")
        .map((step) => (
          <Pattern key={step.id} step={step} input={steps[step.inputs?.[0] ?? -1]} />
        ))}
    </>
  );
}
