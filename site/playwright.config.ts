import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  workers: 2,
  reporter: "list",
  // These bound a hang. They are generous because no test here is about speed.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  use: {
    launchOptions: { executablePath: process.env.CHROMIUM || undefined },
    viewport: { width: 1366, height: 768 },
    locale: "en-GB",
    serviceWorkers: "block",
    actionTimeout: 30_000,
  },
  projects: [
    { name: "site", testMatch: "*.test.ts" },
    { name: "screenshot", testMatch: "screenshot.ts" },
  ],
});
