// offline.js, the service worker. Each release of the site is cached whole, so that its files always fit together.
// Pages come from the network when there is one: that is how a new release is picked up.

/** The build fills these in. */
declare const VERSION: string;
declare const FILES: string[];
/** The one of FILES that holds the pages of the error catalogue, by name. */
declare const CATALOGUE: string;

/** The little that is used of a service worker's scope, whose declarations clash with the DOM's. */
interface Scope {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: "install" | "activate", listener: (event: { waitUntil(work: Promise<unknown>): void }) => void): void;
  addEventListener(
    type: "fetch",
    listener: (event: { request: Request; respondWith(response: Promise<Response>): void }) => void,
  ): void;
}

const scope = self as unknown as Scope;
const base = scope.registration.scope;
const prefix = `tableplay ${base} `;
const cacheName = prefix + VERSION;
const networkPatience = 4000;

async function install(): Promise<void> {
  const cache = await caches.open(cacheName);
  await cache.addAll(
    FILES.map((file) => new Request(base + file, { cache: file.startsWith("assets/") ? "default" : "no-cache" })),
  );
  await scope.skipWaiting();
}

async function activate(): Promise<void> {
  // The release before this one stays, since a tab that is still open may need its files.
  const older = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== cacheName);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await scope.clients.claim();
}

async function asset(request: Request): Promise<Response> {
  if (request.cache !== "reload") return (await caches.match(request.url, { ignoreVary: true })) ?? fetch(request);
  // The page found the copy damaged.
  await (await caches.open(cacheName)).delete(request.url, { ignoreVary: true });
  return fetch(request);
}

async function storedPage(file: string): Promise<Response | undefined> {
  const cache = await caches.open(cacheName);
  const copy = await cache.match(base + (file.startsWith("manual/error-") ? CATALOGUE : file), { ignoreVary: true });
  // A host may have redirected index.html to its directory, and a redirected response cannot answer a navigation.
  if (!copy || !file.startsWith("manual/error-")) return copy && new Response(copy.body, copy);
  const html = ((await copy.json()) as Record<string, string | undefined>)[file];
  return html ? new Response(html, { headers: { "Content-Type": "text/html; charset=utf-8" } }) : undefined;
}

async function page(request: Request, file: string): Promise<Response> {
  const fresh = fetch(request).catch(() => undefined);
  const prompt = await Promise.race([fresh, new Promise<undefined>((resolve) => setTimeout(resolve, networkPatience))]);
  if (prompt && prompt.status < 500) return prompt;
  const found = (await storedPage(file)) ?? (await fresh);
  return found ?? (file.endsWith(".html") ? await storedPage("manual/404.html") : undefined) ?? Response.error();
}

scope.addEventListener("install", (event) => event.waitUntil(install()));
scope.addEventListener("activate", (event) => event.waitUntil(activate()));
scope.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(base)) return;
  const named = request.url
    .slice(base.length)
    .replace(/[?#].*/s, "")
    .replace(/(^|\/)$/, "$1index.html");
  // Netlify and other hosts drop ".html" from addresses.
  const file = FILES.includes(named) || /\.(?!zh$)\w+$/.test(named) ? named : `${named}.html`;
  if (file.startsWith("assets/")) event.respondWith(asset(request));
  else if (FILES.includes(file) || file.startsWith("manual/")) event.respondWith(page(request, file));
});
