// A static host on loopback, with brotli, and with a link of limited speed that all its requests share.
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join, normalize } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { brotliCompressSync, constants } from "node:zlib";

const folders: Record<string, string> = {
  site: "../site/dist",
  bin: "../bin",
  bench: "dist",
  duckdb: "node_modules/@duckdb/duckdb-wasm/dist",
  alasql: "node_modules/alasql/dist",
  "sql.js": "node_modules/sql.js/dist",
};

const script = (path: string) => `<script src="${path}"></script>`;
const module = (path: string) => `<script type="module" src="${path}"></script>`;
const pages: Record<string, string> = {
  "/engines.html": ["/bin/wasm_exec.js", "/alasql/alasql.min.js", "/sql.js/sql-wasm.js"].map(script).join("") + module("/bench/engines.js"),
  "/duckdb.html": `<body>${module("/bench/duckdb-start.js")}`,
};

const types: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".wasm": "application/wasm",
  ".svg": "image/svg+xml",
};

export function brotli(data: Buffer, quality: number): Buffer {
  return brotliCompressSync(data, { params: { [constants.BROTLI_PARAM_QUALITY]: quality, [constants.BROTLI_PARAM_LGWIN]: 24 } });
}

/** Quality 11 would take minutes for DuckDB's 34 MB, so every file is served at this one. */
export const servedQuality = 9;

export class Host {
  /** The speed of the link. */
  megabits = Infinity;

  private readonly bodies = new Map<string, Buffer | undefined>();
  private linkFreeAt = 0;
  private readonly server = createServer((request, response) => void this.serve(request.url ?? "/", response));

  async start(): Promise<string> {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  stop(): void {
    this.server.close().closeAllConnections();
  }

  /** The compressed body for a path. */
  body(path: string): Buffer | undefined {
    if (!this.bodies.has(path)) {
      const [, folder = "", ...rest] = normalize(path).split("/");
      const file = join(folders[folder] ?? "dist", ...rest);
      const plain = path in pages ? Buffer.from(`<!doctype html>${pages[path]}`) : existsSync(file) && extname(file) && readFileSync(file);
      this.bodies.set(path, plain ? brotli(plain, servedQuality) : undefined);
    }
    return this.bodies.get(path);
  }

  private async serve(url: string, response: ServerResponse): Promise<void> {
    const path = new URL(url, "http://host").pathname.replace(/\/$/, "/index.html");
    const body = this.body(path);
    if (!body) return void response.writeHead(404).end();
    response.writeHead(200, { "Content-Type": types[extname(path)] ?? "application/octet-stream", "Content-Encoding": "br" });
    const chunkBytes = this.megabits === Infinity ? body.length : 32_768;
    for (let sent = 0; sent < body.length; sent += chunkBytes) {
      const chunk = body.subarray(sent, sent + chunkBytes);
      // A timer that fires late is made up for, so that the link keeps its speed on a busy machine.
      this.linkFreeAt = Math.max(this.linkFreeAt, performance.now() - (sent ? 50 : 0)) + (chunk.length * 8) / (this.megabits * 1000);
      if (this.linkFreeAt > performance.now()) await sleep(this.linkFreeAt - performance.now());
      response.write(chunk);
    }
    response.end();
  }
}
