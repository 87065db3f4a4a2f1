// The servers that the tests start, all on loopback.
import { spawn } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";

export const root = join(import.meta.dirname, "../..");
export const dist = join(root, "site/dist");

export interface Host {
  url: string;
  stop(): void;
}

async function listen(listener: RequestListener, path: string): Promise<Host> {
  const server = createServer(listener);
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const stop = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${path}`, stop };
}

// WebAssembly is left out, as it is on many static hosts.
const types: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/** A plain static host, with the site under a sub-path. `alter` may change a file as it is served. */
export function staticHost(alter = (_file: string, contents: Buffer) => contents): Promise<Host> {
  const prefix = "/some/folder/";
  return listen((request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://localhost");
    const file = pathname.slice(prefix.length).replace(/(^|\/)$/, "$1index.html");
    readFile(join(dist, pathname.startsWith(prefix) ? file : "outside-the-site")).then(
      (contents) =>
        response
          .writeHead(200, { "Content-Type": types[extname(file)] ?? "application/octet-stream" })
          .end(alter(file, contents)),
      () => response.writeHead(404).end(),
    );
  }, prefix);
}

/** Somebody else's page, on an origin of its own. */
export function pageHost(html: string): Promise<Host> {
  return listen(
    (_, response) =>
      response
        .writeHead(200, { "Content-Type": "text/html; charset=utf-8" })
        .end(`<!doctype html><html lang="en"><title>Host</title>${html}`),
    "/",
  );
}

/** "tableplay serve", which also keeps short links. */
export function binaryHost(linkDirectory: string): Promise<Host> {
  const child = spawn(join(root, "bin/tableplay"), ["serve", "--addr", "127.0.0.1:0", "--links", linkDirectory]);
  return new Promise((resolve, reject) => {
    let output = "";
    const read = (chunk: Buffer) => {
      output += chunk.toString();
      const url = /http:\/\/127\.0\.0\.1:\d+/.exec(output)?.[0];
      if (url) resolve({ url: `${url}/`, stop: () => child.kill() });
    };
    child.stdout.on("data", read);
    child.stderr.on("data", read);
    child.on("error", reject).on("exit", () => reject(new Error(`tableplay serve ended: ${output}`)));
  });
}
