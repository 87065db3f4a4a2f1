import { statSync } from "node:fs";
import { defineConfig } from "vite";
import { opening } from "./build/opening.ts";
import { adoptedEditorStyles, furtherFiles, head } from "./build/plugins.ts";

export default defineConfig({
  // Relative addresses let the site work from any sub-path.
  base: "./",
  logLevel: "warn",
  define: { ENGINE_BYTES: statSync(new URL("../bin/engine.wasm", import.meta.url)).size, OPENING: await opening() },
  plugins: [adoptedEditorStyles(), head(), furtherFiles()],
  server: { host: "127.0.0.1", fs: { allow: [".", "../bin"] } },
  build: {
    // The first releases with both light-dark(), which the themes rest on, and :has().
    target: ["chrome123", "firefox121", "safari17.5"],
    assetsInlineLimit: 0,
    license: { fileName: "licenses/scripts.txt" },
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
    chunkSizeWarningLimit: 700,
    rolldownOptions: {
      checks: { pluginTimings: false },
      input: ["index.html", "embed.html", "manual/template.html", "src/engine/early.ts"],
    },
  },
});
