import { deflateSync } from "node:zlib";
import { numberedBlocks } from "./highlighters.ts";
import { binaryHost, pageHost } from "./hosts.ts";
import { expect, Parts, test } from "./playground.ts";

const program = (word: string) => `Table result = tEnv.fromValues("${word}");`;

test("ten marked blocks on another origin load one engine, and only once they are in view", async ({ page, site }) => {
  const gap = '<div style="height: 1000px"></div>';
  const blocks = Array.from(
    { length: 10 },
    (_, index) => `<pre class="tableplay" data-panes="result"><code>${program(`block${index}`)}</code></pre>`,
  );
  const host = await pageHost(`${gap}${blocks.join(gap)}<script src="${site}embed.js"></script>`);
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(host.url);
  await expect(page.locator("table-play")).toHaveCount(10);
  expect(requests).toEqual([host.url, `${site}embed.js`]);

  for (let index = 0; index < 10; index++) {
    const embed = page.locator("table-play").nth(index);
    await embed.evaluate((element) => element.scrollIntoView());
    await new Parts(embed.frameLocator("iframe")).expectRows("Table", [`block${index}`]);
  }
  expect(requests.filter((url) => url.endsWith(".wasm"))).toHaveLength(1);
  host.stop();
});

test("<table-play> takes data and options, fits its height, keeps styles apart, and opens in the playground", async ({
  page,
  site,
  stranger,
}) => {
  const host =
    await pageHost(`<style>td, iframe { color: rgb(255, 0, 0); height: 5px } </style><script src="${site}embed.js"></script>
    <table-play release="1.20" theme="dark" readonly>
      <pre data-stream="words">
        tea
        rice
      </pre>
      <pre>
        DataStream&lt;String> words = env.socketTextStream("localhost", 9999);
        Table result = tEnv.fromDataStream(words);
      </pre>
    </table-play>`);
  await page.goto(host.url);
  const frame = page.frameLocator("table-play iframe");
  const embed = new Parts(frame);
  await embed.expectRows("Table", ["tea", "rice"]);
  await expect(embed.verdict).toContainText("Flink 1.20");
  await expect(embed.program).toHaveAttribute("aria-readonly", "true");
  await expect(frame.locator("html")).toHaveAttribute("data-theme", "dark");
  await expect(frame.locator("td").first()).not.toHaveCSS("color", "rgb(255, 0, 0)");
  await expect(page.locator("body")).toHaveCSS("margin", "8px");
  await expect
    .poll(() => frame.locator("body").evaluate((body) => Math.abs(body.getBoundingClientRect().height - innerHeight)))
    .toBeLessThan(2);

  const open = frame.getByRole("link", { name: "Open in playground" });
  await expect(open).toHaveAttribute("href", /#v1\./);
  await stranger.page.goto(new URL((await open.getAttribute("href")) ?? "", site).href);
  await stranger.expectRows("Table", ["tea", "rice"]);

  await page.locator("table-play").evaluate((element) => element.setAttribute("lang", "zh-CN"));
  await expect(frame.getByRole("tab", { name: "结果" })).toBeVisible();
  host.stop();
});

test("the blocks that Hugo, MkDocs and Docusaurus write are upgraded", async ({ page, site }) => {
  const host = await pageHost(`<script defer src="${site}embed.js"></script>
    <div class="highlight tableplay" data-panes="result"><pre><code class="language-scala" data-lang="scala"><span>val result = </span>tEnv.fromValues("hugo")</code></pre></div>
    <pre><code class="language-java tableplay" data-panes="result">${program("mkdocs")}</code></pre>
    <div class="tableplay" data-panes="result"><div><pre><code><span>// comment<br></span><span>${program("docusaurus")}<br></span></code></pre><button>Copy</button></div></div>`);
  await page.goto(host.url);
  for (const [index, word] of ["hugo", "mkdocs", "docusaurus"].entries()) {
    await page.locator("table-play").nth(index).scrollIntoViewIfNeeded();
    await new Parts(page.locator("table-play").nth(index).frameLocator("iframe")).expectRows("Table", [word]);
  }
  host.stop();
});

test("line numbers are no part of a program, and a bare <code> is upgraded", async ({ page, site }) => {
  const blocks = Object.entries(numberedBlocks).map(([name, write]) => write(["int first = 1;", program(name)]));
  const bare = `<code class="tableplay" data-panes="result">${program("bare")}</code>`;
  const host = await pageHost(`<script defer src="${site}embed.js"></script>${blocks.join("")}${bare}`);
  await page.goto(host.url);
  for (const [index, word] of [...Object.keys(numberedBlocks), "bare"].entries()) {
    await page.locator("table-play").nth(index).scrollIntoViewIfNeeded();
    await new Parts(page.locator("table-play").nth(index).frameLocator("iframe")).expectRows("Table", [word]);
  }
  host.stop();
});

test("an oEmbed runs in the sandbox that WordPress puts it in", async ({ browser }, { outputDir }) => {
  const server = await binaryHost(outputDir);
  // Playwright's way to block service workers throws in a sandbox.
  const page = await browser.newPage({ serviceWorkers: "allow" });
  try {
    const link = `${server.url}#v1.${deflateSync(JSON.stringify({ program: program("blog") })).toString("base64url")}`;
    const { html } = (await (await fetch(`${server.url}api/oembed?url=${encodeURIComponent(link)}`)).json()) as { html: string };
    const host = await pageHost(html.replace(/src="([^"]+)"/, 'sandbox="allow-scripts" src="$1#?secret=a1B2c3D4e5"'));
    await page.goto(host.url);
    const embed = new Parts(page.frameLocator("iframe"));
    await embed.expectRows("Table", ["blog"]);
    await embed.program.fill(program("edited"));
    await embed.expectRows("Table", ["edited"]);
    await expect(embed.button("Copy a link to the playground")).toBeVisible();
    host.stop();
  } finally {
    await page.close();
    server.stop();
  }
});

test("an embed of the result alone still explains an error", async ({ page, site }) => {
  const host = await pageHost(`<script src="${site}embed.js"></script>
    <table-play panes="result" readonly>Table result = tEnv.fromValues("tea").select($("f1"));</table-play>`);
  await page.goto(host.url);
  const embed = new Parts(page.frameLocator("table-play iframe"));
  await expect(embed.problems).toContainText("Cannot resolve field [f1]");
  await expect(embed.problems.getByRole("button")).toHaveCount(0);
  host.stop();
});

test("an embed takes a link, and hears only the page that holds it", async ({ play, page, site }) => {
  await play.open("select");
  const link = await play.shareLink();
  const host = await pageHost(`<script src="${site}embed.js"></script>
    <table-play link="${link}" theme="light" panes="result"></table-play><iframe name="neighbour"></iframe>`);
  await page.goto(host.url);
  const frame = page.frameLocator("table-play iframe");
  await new Parts(frame).expectRows("Table", ["hello", "world", "flink"]);
  await expect(new Parts(frame).program).toHaveCount(0);

  // This listener comes after the embed's own, so by the time that it runs the embed has had its chance.
  await frame.locator("html").evaluate((html) => addEventListener("message", () => (html.dataset.heard = "yes")));
  await page.frame("neighbour")?.evaluate(() => {
    const embed = parent.document.querySelector("table-play")?.shadowRoot?.querySelector("iframe");
    embed?.contentWindow?.postMessage({ type: "restyle", options: { theme: "dark" } }, "*");
  });
  await expect(frame.locator("html")).toHaveAttribute("data-heard");
  await expect(frame.locator("html")).toHaveAttribute("data-theme", "light");
  host.stop();
});
