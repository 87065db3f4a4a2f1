// The one Chromium and the one host that every measurement in the browser uses.
import { setTimeout as sleep } from "node:timers/promises";
import { chromium, type Page } from "playwright-core";
import { Host } from "./host.ts";

export const host = new Host();
const origin = await host.start();
export const browser = await chromium.launch({ executablePath: process.env.CHROMIUM || undefined });

/** Opens a page in a new profile, whose cache is empty. */
export async function visit<T>(path: string, use: (page: Page) => Promise<T>, before?: (page: Page) => Promise<unknown>): Promise<T> {
  const page = await browser.newPage({ serviceWorkers: "block" });
  await sleep(1500); // the last page's processes are still ending, and this one's starting
  try {
    await before?.(page);
    await page.goto(origin + path, { waitUntil: path === "/engines.html" ? "load" : "commit" });
    return await use(page);
  } finally {
    await page.close();
  }
}
