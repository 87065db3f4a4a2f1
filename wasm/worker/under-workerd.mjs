// Runs a command while the bundled Worker is up under workerd, on loopback, with the bindings of wrangler.json.
// The command finds the Worker's address in TABLEPLAY_WORKER.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Miniflare } from "miniflare";

const config = JSON.parse(readFileSync(join(import.meta.dirname, "wrangler.json"), "utf8"));
const bundle = join(import.meta.dirname, "build/bundle");
const worker = new Miniflare({
  host: "127.0.0.1",
  cf: false,
  modules: true,
  modulesRoot: bundle,
  modulesRules: [{ type: "CompiledWasm", include: ["**/*.wasm"] }],
  scriptPath: join(bundle, "entry.js"),
  compatibilityDate: config.compatibility_date,
  bindings: { ...config.vars, SITE_URL: "" },
  kvNamespaces: config.kv_namespaces.map(({ binding }) => binding),
  ratelimits: Object.fromEntries(config.ratelimits.map(({ name, simple }) => [name, { simple }])),
});
try {
  const [command, ...args] = process.argv.slice(2);
  const env = { ...process.env, TABLEPLAY_WORKER: (await worker.ready).origin };
  const [status] = await once(spawn(command, args, { env, stdio: "inherit" }), "exit");
  process.exitCode = status ?? 1;
} finally {
  await worker.dispose();
}
