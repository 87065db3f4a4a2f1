// Every record that came late, up to the player's moment.
import { useState } from "preact/hooks";
import { call } from "../../engine/client.ts";
import { position } from "../../state/job.ts";
import { played, ticks } from "../../state/player.ts";
import { prepare, shown, type Run } from "../../state/run.ts";
import { t } from "../../state/settings.ts";
import { Callout } from "../../ui/Callout.tsx";
import { Button, Prose } from "../../ui/controls.tsx";
import { Grid } from "../../ui/Grid.tsx";
import { useAsync } from "../../ui/useAsync.ts";
import { spellValues } from "../result/spelling.ts";

const lateSoFar = () =>
  ticks.value
    .slice(0, played.value)
    .flatMap(({ drops = [] }) => drops)
    .filter(({ late }) => late).length;

const plain = (text: string) => text.replaceAll("`", "");

export function LateRecords() {
  const run = shown.value;
  const [wantedWhole, wantWhole] = useState<Run>();
  const whole = useAsync(async () => {
    if (!run || run !== wantedWhole) return undefined;
    const { request, data } = await prepare(run.job);
    return (await call("run", { ...request, maxRows: 1, skipFixes: true }, data, "run/late")).late;
  }, [run, wantedWhole]);
  const late = (!whole.pending && whole.value) || run?.answer.late || [];
  const count = position.value === undefined ? (run?.answer.lateCount ?? 0) : lateSoFar();
  const first = late[0];
  if (count === 0 || !first) return null;
  if (count === 1) {
    return (
      <Callout tone="error">
        <p>
          <code>({spellValues(first.values)})</code>{" "}
          <Prose text={t(`at ${first.place} came late.`, `（${first.place}）迟到了。`)} /> <Prose text={first.reason} />
        </p>
      </Callout>
    );
  }
  return (
    <>
      <h3 class="caption">{t(`${count} records came late`, `${count} 条记录迟到了`)}</h3>
      <Grid
        label={t("Late records", "迟到的记录")}
        columns={[{ name: t("where", "位置") }, { name: t("record", "记录") }, { name: t("why", "原因") }]}
        count={Math.min(count, late.length)}
        row={(index) => {
          const { place, values, reason } = late[index] ?? first;
          return { values: [plain(place), spellValues(values), plain(reason)] };
        }}
      />
      {whole.problem && <p class="soft">{whole.problem}</p>}
      {late.length < count && (
        <Button disabled={whole.pending} onClick={() => wantWhole(run)}>
          {t(`These are the first ${late.length}. List them all`, `这里是前 ${late.length} 条，列出全部`)}
        </Button>
      )}
    </>
  );
}
