// Saves a run as a case for "tableplay test": the program, and beside it the folder that docs/testing.md describes.
import { strToU8, zipSync } from "fflate";
import type { Answer, Event, Request } from "../engine/api.ts";
import { call, Refused } from "../engine/client.ts";
import { startDownload } from "./downloads.ts";
import { prepare, type Run } from "./run.ts";
import { t } from "./settings.ts";

/** Names come from the program or from a link, and must not lead out of the folder that the zip is unpacked in. */
function fileName(name: string): string {
  if (/^[^./\\:][^/\\:]*$/.test(name)) return name;
  throw new Refused(t(`"${name}" cannot be the name of a file. Rename it.`, `“${name}”不能用作文件名，请改名。`));
}

function programName({ program, files = [] }: Request, { language }: Answer): string {
  const declared = language === "java" ? /^public\s+(?:final\s+)?class\s+(\w+)/m.exec(program)?.[1] : undefined;
  let name = declared ?? (language === "sql" ? "job" : "Job");
  while (files.some((file) => file.name === `${name}.${language}`)) name += "_";
  return name;
}

/** In a case, a sink's name stands for all its inserts, where the page shows the first of them under it. */
const resultName = ({ table = "", tables = [] }: Answer) =>
  tables.some(({ id, kind }) => kind === "sink" && id === `${table} (2)`) ? `${table} (1)` : table;

function eventOf({ kind, stream: source, text: record, millis = 0 }: Event) {
  const wait = `${Math.max(millis, 0)}ms`;
  if (kind === "record") return { source, record: record ?? "", wait: millis ? wait : undefined };
  if (kind === "watermark") return { source, watermark: millis };
  return kind === "clock" ? { wait } : { end: true };
}

const extensions: Record<string, string> = { csv: "csv", json: "jsonl", text: "txt" };

async function testCaseFiles({ job, answer }: Run, lane: string): Promise<Record<string, Uint8Array>> {
  const { request, data } = await prepare(job);
  const name = programName(request, answer);
  const files: Record<string, Uint8Array> = { [`${name}.${answer.language}`]: strToU8(request.program) };
  const inCase = (file: string) => `${name}.tests/saved/${fileName(file)}`;

  // What the engine made up or guessed becomes the case's own, since a case may not rest on a guess.
  const added = [...(request.files ?? []), ...(answer.drafts ?? []).map(({ file }) => file)];
  const paths = added.map((file) => {
    const path = file.name.split("/").map(fileName).join("/");
    files[path] = strToU8(file.text);
    return path;
  });
  const read: Record<string, object> = {};
  const streams = [...(request.streams ?? [])];
  for (const box of answer.streams ?? []) {
    if (box.origin === "made-up" && !streams.some((input) => input.name === box.name))
      streams.push({ name: box.name, text: box.text ?? "" });
    const input = streams.find((given) => given.name === box.name);
    if (!input) continue;
    // A file's extension would otherwise change how it is read.
    const { format = "csv", as } = box.reading?.options ?? {};
    const settings = { as, ...input.read, type: input.type, encoding: input.attachment ? input.read?.encoding : undefined };
    const text = format === "text" && !input.read?.format ? input.text.replace(/^[ \t\r]*\n/gm, "") : input.text;
    files[inCase(`${box.name}.${extensions[format] ?? "csv"}`)] = data[(input.attachment ?? 0) - 1] ?? strToU8(text);
    if (Object.values(settings).some(Boolean)) read[box.name] = settings;
  }

  const saved = { ...request, files: added, streams, release: answer.release, table: answer.table };
  const { text } = await call("download", { request: saved, format: "csv" }, data, lane);
  files[inCase(`${resultName(answer)}.expected.csv`)] = strToU8(text);

  const isRead = (source?: string) => !source || answer.streams?.some((box) => box.name === source);
  const events = (request.events ?? []).filter(
    ({ stream }, i) => isRead(stream) && !answer.refused?.some(({ input }) => input === i + 1),
  );
  const { options } = request;
  const settings = {
    flink: answer.release,
    seed: 0,
    ...options,
    order: options?.order?.filter(isRead),
    with: paths,
    read,
    events: events.map(eventOf),
  };
  files[inCase("case.json")] = strToU8(`${JSON.stringify(settings, null, 2)}\n`);
  return files;
}

export const downloadTestCase = (run: Run): Promise<void> =>
  startDownload("test-case.zip", async (lane) => zipSync(await testCaseFiles(run, lane)));
