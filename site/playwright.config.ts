import { defineConfig } from "@playwright/test";

const disabledFeatures = [
  // Chromium draws its address bar's pop-ups anew for every test, which takes a third of the suite's processor time.
  "WebUIOmniboxPopup,WebUIOmniboxAimPopup",
  // The switch replaces Playwright's own, so these repeat the ones that call other hosts or unsettle a test.
  "AimEnabled,DialMediaRouteProvider,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,Translate",
  "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,GlobalMediaControls,HttpsUpgrades,LensOverlay,PaintHolding",
];

// The Firefox that is installed, which Playwright drives over WebDriver BiDi.
const firefox = {
  browserName: "firefox",
  channel: "moz-firefox",
  launchOptions: {
    executablePath: process.env.FIREFOX,
    // Firefox honours the setting of services.settings.server only with this.
    env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" },
    // These keep it from calling other hosts. With no name lookups, whatever they miss gets nowhere.
    firefoxUserPrefs: {
      "network.dns.disabled": true,
      "network.trr.mode": 5,
      "network.proxy.type": 0,
      "network.captive-portal-service.enabled": false,
      "services.settings.server": "data:,#remote-settings-dummy/v1",
      "browser.region.network.url": "",
      "browser.newtabpage.enabled": false,
      "dom.push.connection.enabled": false,
      "extensions.systemAddon.update.enabled": false,
    },
  },
} as const;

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
    { name: "firefox", testMatch: "main-paths.test.ts", use: firefox },
    { name: "screenshot", testMatch: "screenshot.ts" },
  ],
});
