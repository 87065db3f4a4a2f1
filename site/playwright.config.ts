import { defineConfig } from "@playwright/test";

const disabledFeatures = [
  // Chromium draws its address bar's pop-ups anew for every test, which takes a third of the suite's processor time.
  "WebUIOmniboxPopup,WebUIOmniboxAimPopup",
  // The switch replaces Playwright's own, so these repeat the ones that call other hosts or unsettle a test.
  "AimEnabled,DialMediaRouteProvider,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,Translate",
  "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,GlobalMediaControls,HttpsUpgrades,LensOverlay,PaintHolding",
];

export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  workers: 2,
  reporter: "list",
  // These bound a hang. They are generous because no test here is about speed.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  use: {
    launchOptions: {
      executablePath: process.env.CHROMIUM || undefined,
      args: [`--disable-features=${disabledFeatures.join(",")}`],
    },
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
