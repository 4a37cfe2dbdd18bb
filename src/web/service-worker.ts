// Keeps the page for offline use. Only index.html is asked of the network first: it names every other file by version.

declare const VERSION: string;
declare const FILES: string[];
/** The books and value networks. They are not among the FILES, and each is kept once it has been used. */
declare const ON_DEMAND: string[];

interface WorkerEvent {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

declare const self: {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(name: "install" | "activate" | "fetch", listener: (event: WorkerEvent) => void): void;
};

const { scope } = self.registration;
const PREFIX = `mancala-solve-page ${scope} `;
const PATIENCE_MS = 2000;

async function install(): Promise<void> {
  const cache = await caches.open(PREFIX + VERSION);
  await cache.addAll([new Request(scope, { cache: "reload" }), ...FILES]);
  await self.skipWaiting();
}

/** A first visit may use an on-demand file before this worker sees its requests. Such a file is in the browser's HTTP cache. */
async function keepUsed(): Promise<void> {
  const cache = await caches.open(PREFIX + VERSION);
  const requests = ON_DEMAND.map((name) => new Request(name, { cache: "only-if-cached", mode: "same-origin" }));
  await Promise.allSettled(requests.map((request) => cache.add(request)));
}

/** The version before this one stays, for a tab that is still running it. */
async function activate(): Promise<void> {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== PREFIX + VERSION);
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
  await self.clients.claim();
  await keepUsed();
}

async function newestPage(request: Request): Promise<Response> {
  const kept = await caches.match(scope, { cacheName: PREFIX + VERSION, ignoreVary: true });
  if (!kept) return fetch(request);
  const fetched = fetch(request, { cache: "no-cache" }).then((response) => (response.status < 400 ? response : kept));
  const late = new Promise<Response>((resolve) => setTimeout(resolve, PATIENCE_MS, kept));
  return Promise.race([fetched.catch(() => kept), late]);
}

async function keptFile(request: Request): Promise<Response> {
  const kept = await caches.match(request, { ignoreVary: true });
  if (kept) return kept;
  const response = await fetch(request);
  const copy = response.ok && ON_DEMAND.includes(request.url.slice(scope.length)) && response.clone();
  if (copy) caches.open(PREFIX + VERSION).then((cache) => cache.put(request, copy).catch(() => {}));
  return response;
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  const name = request.url.slice(scope.length).replace(/[?#].*/, "");
  if (name === "" || name === "index.html") event.respondWith(newestPage(request));
  else if (request.mode !== "navigate") event.respondWith(keptFile(request));
  // Some apps escape a link's "#".
  else if (name.includes("%23")) event.respondWith(Promise.resolve(Response.redirect(request.url.replace("%23", "#"))));
});
