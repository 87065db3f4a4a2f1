// The steps of the build that Vite does not do by itself.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { build, type Plugin } from "vite";
import { fill } from "./contents.ts";
import { escape } from "./markup.ts";
import { cataloguePages, manualPages, missingPage } from "./pages.ts";
import { contentSecurityPolicy } from "./policy.ts";

const site = join(import.meta.dirname, "..");

/** Builds one classic script that needs no other file. */
async function standalone(entry: string, define: Record<string, string> = {}): Promise<string> {
  const lib = { entry: join(site, entry), name: "tableplay", formats: ["iife" as const] };
  const [result] = [
    await build({ configFile: false, logLevel: "warn", publicDir: false, define, build: { write: false, lib } }),
  ].flat();
  if (!result || !("output" in result)) throw new Error(`${entry} gave no script`);
  return result.output[0].code;
}

/** Puts the policy in every page, for hosts that send no headers, and starts the engine's download early. */
export function head(): Plugin {
  return {
    name: "head",
    apply: "build",
    transformIndexHtml: {
      order: "post",
      handler(html, { path, bundle = {} }) {
        const early = Object.values(bundle).find((file) => file.type === "chunk" && file.isEntry && file.name === "early");
        const policy = `<meta http-equiv="Content-Security-Policy" content="${contentSecurityPolicy}" />`;
        const script = `<script type="module" async crossorigin src="./${early?.fileName}"></script>`;
        // With its fonts at hand, the page is laid out once.
        const fonts = Object.keys(bundle)
          .filter((name) => name.endsWith(".woff2"))
          .map((name) => `<link rel="preload" as="font" crossorigin href="./${name}" />`);
        const ahead = path === "/index.html" ? script + fonts.join("") : "";
        // Open Graph wants a whole address. Netlify gives the site's as URL.
        const address = (process.env.SITE_URL ?? process.env.URL)?.replace(/\/?$/, "/") ?? "";
        return html
          .replace(/<meta charset.*/, (charset) => charset + policy + ahead)
          .replace('"og:image" content="', (start) => start + escape(address));
      },
    },
  };
}

/** CodeMirror adopts its styles only in shadow roots, and elsewhere writes a <style>, which the policy forbids. */
export function adoptedEditorStyles(): Plugin {
  const test = "!root.head && root.adoptedStyleSheets";
  return {
    name: "adopted-editor-styles",
    transform(code, id) {
      if (!id.endsWith("/style-mod.js")) return undefined;
      if (!code.includes(test)) this.error("style-mod has changed the way it mounts styles");
      return code.replace(test, "root.adoptedStyleSheets");
    },
  };
}

/** Adds the manual, the embed script, the service worker that lists them, and the fonts' licences. */
export function furtherFiles(): Plugin {
  return {
    name: "further-files",
    generateBundle: {
      order: "post",
      async handler(_, bundle) {
        const template = bundle["manual/template.html"];
        if (template?.type !== "asset") return this.error("the manual's template was not built");
        const source = String(template.source);
        delete bundle["manual/template.html"];

        const [docs, entries] = [join(site, "../docs"), join(site, "../core/internal/diag/messages/entries")];
        const pages = [...manualPages(docs), missingPage, ...cataloguePages(entries, "en"), ...cataloguePages(entries, "zh")];
        const files = new Map<string, string | Uint8Array>(
          pages.map((page) => [`manual/${page.file}`, fill(source, page, pages)]),
        );
        files.set("manual/index.html", files.get("manual/playground.html") ?? "");
        files.set("embed.js", await standalone("src/embed/loader.ts"));

        const built = Object.keys(bundle).filter((name) => name !== "manual/template.html");
        const version = createHash("sha256")
          .update(JSON.stringify([built, [...files], source]))
          .digest("hex")
          .slice(0, 16);
        // The catalogue's hundreds of pages are stored offline as one file, which compresses to little.
        const isEntry = (name: string) => name.startsWith("manual/error-");
        const catalogue = `assets/catalogue-${version}.json`;
        files.set(catalogue, JSON.stringify(Object.fromEntries([...files].filter(([name]) => isEntry(name)))));
        const kept = ["icon.svg", ...built, ...[...files.keys()].filter((name) => !isEntry(name))];
        const constants = { VERSION: JSON.stringify(version), FILES: JSON.stringify(kept), CATALOGUE: JSON.stringify(catalogue) };
        files.set("offline.js", await standalone("src/offline/worker.ts", constants));
        for (const name of readdirSync(docs))
          if (/\.(png|svg)$/.test(name)) files.set(`manual/${name}`, readFileSync(join(docs, name)));
        for (const font of ["inter", "jetbrains-mono"]) {
          files.set(`licenses/${font}.txt`, readFileSync(join(site, "node_modules/@fontsource-variable", font, "LICENSE")));
        }
        for (const [fileName, contents] of files) this.emitFile({ type: "asset", fileName, source: contents });
      },
    },
  };
}
