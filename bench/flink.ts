// Real Flink, from the jars that the conformance recorder fetches. It needs Maven and a JDK 17, and 1.11 a JDK 8 too.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { Answer } from "../site/src/engine/api.ts";

export const [smallJob, pastedFile] = ["flink/Totals.java", "flink/ShopReport.java"] as const;

const recorder = "../conformance/recorder";
const classpathFile = `${recorder}/target/2.2.0/classpath`;
const classes = "dist/classes";

function jdk(tool: string, ...args: string[]): string {
  const program = process.env.JAVA_HOME ? join(process.env.JAVA_HOME, "bin", tool) : tool;
  const classpath = classes + delimiter + readFileSync(classpathFile, "utf8").trim();
  return execFileSync(program, ["-cp", classpath, ...args], { encoding: "utf8", stdio: ["ignore", "pipe", "pipe"] });
}

const java = (...args: string[]) => jdk("java", "--add-opens=java.base/java.util=ALL-UNNAMED", "-Duser.timezone=UTC", ...args);

let ready: boolean | undefined;

/** Fetches and compiles what the runs need. Without Java the benchmark goes on, and leaves Flink's figures out. */
export function hasFlink(): boolean {
  try {
    if (ready === undefined) {
      if (!existsSync(classpathFile)) execFileSync(`${recorder}/record`, ["2.2.0", "/dev/null"], { stdio: "pipe" });
      // The cluster reads a job's functions from the class path.
      jdk("javac", "-g", "-proc:none", "-d", classes, ...readdirSync("flink").map((file) => `flink/${file}`));
      ready = true;
    }
  } catch (error) {
    console.error(`Flink is left out: ${String(error)}`);
    ready = false;
  }
  return ready;
}

export interface Runs {
  times: number[];
  output: string;
}

/** The compiled small job, each time in a new JVM. */
export function coldRuns(runs: number): Runs {
  let output = "";
  const times = Array.from({ length: runs }, () => {
    const began = performance.now();
    output = java("Totals");
    return performance.now() - began;
  });
  return { times, output };
}

/** Each job compiled and run again and again in one JVM, after runs that are not counted. */
export function warmRuns(files: string[]): Runs[] {
  return java("WarmRuns", ...files)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line) as Runs);
}

/** A record, as conformance/README.md describes it, with the times of its warm runs. */
export interface TimedRecord extends Pick<Answer, "schema" | "rows" | "error"> {
  name: string;
  compare: string;
  times: number[];
}

/** Twins of gallery examples, run again and again on one version. There are none where that version cannot start. */
export function warmTwins(version: string, names: string[]): TimedRecord[] {
  try {
    const asked = ["--time", version, "../conformance/cases/gallery.txtar", `^(${names.join("|")})$`];
    const lines = execFileSync(`${recorder}/record`, asked, { encoding: "utf8", stdio: "pipe" });
    return lines.split("\n").filter(Boolean).map((line) => JSON.parse(line) as TimedRecord);
  } catch (error) {
    console.error(`Flink ${version} is left out: ${String(error)}`);
    return [];
  }
}
