// The fixtures of the browser tests. Every test also fails on a script error, a breach of the
// Content-Security-Policy, or a request to another host.
import { test as base, expect, type FrameLocator, type Locator, type Page } from "@playwright/test";
import { staticHost } from "./hosts.ts";

/** The parts of the playground, in a page or in an embed's frame. */
export class Parts {
  constructor(private readonly scope: Page | FrameLocator) {}

  get program(): Locator {
    return this.scope.getByRole("textbox", { name: "Program", exact: true });
  }

  get problems(): Locator {
    return this.scope.getByRole("region", { name: "Problems" });
  }

  get verdict(): Locator {
    return this.scope.locator(".verdict");
  }

  get mapping(): Locator {
    return this.scope.getByRole("figure");
  }

  data(stream: string): Locator {
    return this.scope.getByRole("textbox", { name: `Data of ${stream}`, exact: true });
  }

  button(name: string | RegExp): Locator {
    return this.scope.getByRole("button", { name, exact: true });
  }

  rows(table: string): Locator {
    return this.scope.getByRole("table", { name: table, exact: true }).locator("tbody tr[aria-rowindex]");
  }

  async showTab(name: string): Promise<void> {
    await this.scope.getByRole("tab", { name, exact: true }).click();
  }

  /** Expects a table's rows, each as its cells joined by spaces. */
  async expectRows(table: string, rows: string[]): Promise<void> {
    const read = () =>
      this.rows(table).evaluateAll((found) => found.map((row) => Array.from(row.children, (cell) => cell.textContent).join(" ")));
    await expect.poll(read).toEqual(rows);
  }
}

export class Playground extends Parts {
  constructor(
    readonly page: Page,
    readonly site: string,
  ) {
    super(page);
  }

  /** Opens an example of the gallery, or else the page as it comes, and waits for the first answer. */
  async open(example?: string): Promise<void> {
    await this.page.goto(example ? `${this.site}#example=${example}` : this.site);
    await expect(this.page.locator(".verdict .badge, .time-chart, .pipeline, .release").first()).toBeVisible();
    await expect(this.page.locator("label.progress")).toHaveCount(0);
  }

  /** Pastes over the whole program. */
  async paste(text: string): Promise<void> {
    await this.program.press("ControlOrMeta+a");
    await this.program.evaluate((editor, pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", pasted);
      editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    }, text);
  }

  /** Gives a stream a file, as its picker does. */
  async pick(stream: string, name: string, buffer: Buffer): Promise<void> {
    const box = this.page.getByRole("article", { name: `Stream ${stream}` });
    await box.locator("input[type=file]").setInputFiles({ name, mimeType: "text/csv", buffer });
  }

  async shareLink(): Promise<string> {
    await this.button("Share").click();
    return this.page.getByRole("textbox", { name: "Link", exact: true }).inputValue();
  }
}

export const test = base.extend<{ play: Playground; stranger: Playground }, { site: string }>({
  site: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const host = await staticHost();
      await use(host.url);
      host.stop();
    },
    { scope: "worker" },
  ],
  page: async ({ page }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(String(error)));
    // When typing replaces a selection, Chromium itself tries to add a style attribute, and the policy rightly stops it.
    const isBreach = (text: string) =>
      text.includes("Content Security Policy") && !/^Applying inline style.*style attributes/.test(text);
    page.on("console", (message) => isBreach(message.text()) && faults.push(message.text()));
    page.on("request", (request) => !/^(blob:)?http:\/\/127\.0\.0\.1:/.test(request.url()) && faults.push(request.url()));
    await use(page);
    expect(faults).toEqual([]);
  },
  play: ({ page, site }, use) => use(new Playground(page, site)),
  // Another person, in a browser profile of their own.
  stranger: async ({ browser, site }, use) => {
    const context = await browser.newContext();
    await use(new Playground(await context.newPage(), site));
    await context.close();
  },
});

export { expect };
