// The gallery: one directory of site/examples for each question, and one txtar file for each example.
import { batch } from "@preact/signals";
import { jobOf } from "../example.ts";
import { readArchive, readFields } from "../txtar.ts";
import { open, type Job } from "./job.ts";
import { held } from "./run.ts";
import { t } from "./settings.ts";
import { tab, tabNamed, type Tab } from "./view.ts";

export interface Example {
  id: string;
  title(): string;
  view: Tab;
  job: Job;
}

const texts = import.meta.glob<string>("../../examples/*/*.{txt,txtar}", { query: "?raw", import: "default", eager: true });
const titleOf = (fields: Record<string, string>) => () => t(fields.title ?? "", fields["title-zh"] ?? "");

function readExample(path: string, text: string): Example {
  const archive = readArchive(text);
  return {
    id: path.replace(/^.*\/\d+-|\.txtar$/g, ""),
    title: titleOf(archive.header),
    view: tabNamed(archive.header.view),
    job: jobOf(archive),
  };
}

const entries = Object.entries(texts);

export const gallery = entries
  .filter(([path]) => path.endsWith("/question.txt"))
  .map(([question, text]) => ({
    title: titleOf(readFields(text)),
    examples: entries
      .filter(([path]) => path.endsWith(".txtar") && path.startsWith(question.replace("question.txt", "")))
      .map((entry) => readExample(...entry)),
  }));

export const examples = gallery.flatMap((group) => group.examples);

/** Opens a job that is not yet a draft, on one of the result's tabs. */
export function openFresh(job: Parameters<typeof open>[0], view: Tab = "result"): void {
  batch(() => {
    open(job);
    tab.value = view;
    held.value = false;
  });
}
