import { readdirSync, readFileSync } from "node:fs";
import { join, parse } from "node:path";
import type { Request } from "../site/src/engine/api.ts";

const folder = "../site/examples";

/** What the page asks for on an edit. The fixes and the other releases follow in a second request. */
export const pageRequest = { maxRows: 10_000, detail: true, trace: true, skipFixes: true };

export interface Example {
  /** The name of its twin in conformance/cases/gallery.txtar. */
  name: string;
  flinkVersion: string;
  request: Request;
}

/** The gallery's examples. Their streams all end, as those of their twins do. */
export function gallery(): Example[] {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".txtar"));
  return files.map((file) => {
    const [header = "", programFile, program = "", ...data] = readFileSync(join(folder, file), "utf8").split(/^-- (.+) --\n/m);
    const streams = data.flatMap((name, i) => (i % 2 ? [] : [{ name: parse(name).name, text: data[i + 1] ?? "" }]));
    const [release = "", scala] = [/^release: (.+)$/m.exec(header)?.[1], programFile === "program.scala"];
    return {
      name: parse(file).name.replace(/^\d+-/, "") + (scala ? ".scala" : ""),
      flinkVersion: { "1.11": "1.11.1", "1.20": scala ? "1.20.3" : "1.20.1", "2.3": "2.3.0" }[release] ?? "2.2.0",
      request: { program, release, streams, ...pageRequest },
    };
  });
}
