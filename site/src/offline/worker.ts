// offline.js, the service worker. Each release of the site is cached whole, so that its files always fit together.
// Pages come from the network when there is one: that is how a new release is picked up.

/** The build fills these in. */
declare const VERSION: string;
declare const FILES: string[];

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

async function page(request: Request, file: string): Promise<Response> {
  const cache = await caches.open(cacheName);
  const copy = await cache.match(base + file, { ignoreVary: true });
  const fresh = fetch(request).then((response) => {
    // The catalogue's many pages are kept as they are read.
    if (response.ok && !FILES.includes(file)) void cache.put(base + file, response.clone());
    return response;
  });
  if (!copy) return fresh;
  // A host may have redirected index.html to its directory, and a redirected response cannot answer a navigation.
  const stored = new Response(copy.body, copy);
  return Promise.race([
    fresh.then(
      (response) => (response.status < 500 ? response : stored),
      () => stored,
    ),
    new Promise<Response>((resolve) => setTimeout(resolve, networkPatience, stored)),
  ]);
}

scope.addEventListener("install", (event) => event.waitUntil(install()));
scope.addEventListener("activate", (event) => event.waitUntil(activate()));
scope.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(base)) return;
  const file = request.url
    .slice(base.length)
    .replace(/[?#].*/s, "")
    .replace(/(^|\/)$/, "$1index.html");
  if (file.startsWith("assets/")) event.respondWith(asset(request));
  else if (FILES.includes(file) || file.startsWith("manual/")) event.respondWith(page(request, file));
});
