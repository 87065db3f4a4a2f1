import { readdirSync, readFileSync } from "node:fs";
import { join, parse } from "node:path";
import type { Request } from "../site/src/engine/api.ts";

const folder = "../site/examples";

/** What the page asks for on an edit. The fixes and the other releases follow in a second request. */
export const pageRequest = { maxRows: 10_000, detail: true, trace: true, skipFixes: true };

/** The request of each example in the gallery. */
export function galleryRequests(): Request[] {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".txtar"));
  return files.map((file) => {
    const [header = "", , program = "", ...data] = readFileSync(join(folder, file), "utf8").split(/^-- (.+) --\n/m);
    const streams = data.flatMap((name, i) => (i % 2 ? [] : [{ name: parse(name).name, text: data[i + 1] ?? "" }]));
    const options = { staysOpen: header.includes("stream: open") };
    return { program, release: /^release: (.+)$/m.exec(header)?.[1], streams, options, ...pageRequest };
  });
}
