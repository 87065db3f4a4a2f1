import type { State } from "./engine/api.ts";
import type { Archive } from "./txtar.ts";

/** The job of a gallery example: its first file is the program, and each further one a stream's data. */
export function jobOf({ header, files: [program, ...data] }: Archive): State {
  return {
    program: program?.text.trimEnd() ?? "",
    language: program?.name.endsWith(".sql") ? "sql" : undefined,
    release: header.release,
    streams: data.map(({ name, text }) => ({ name: name.replace(/\.\w+$/, ""), text: text.trimEnd() })),
    options: header.stream === "open" ? { staysOpen: true } : undefined,
  };
}
