// Keeps the page for offline use. Only index.html is asked of the network first: it names every other file by its hash.

/** It also stands in this version's index.html. */
declare const VERSION: string;
/** By name, each file's digest for subresource integrity. Those ON_DEMAND, the other games' books and networks, are kept once they have been used. */
declare const FILES: Record<string, string>;
declare const ON_DEMAND: Record<string, string>;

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
const INDEX = "index.html";
const PATIENCE_MS = 2000;

/** While a new version is being uploaded, a file may be old, missing or cut short. That fails the install, which the next visit tries again. */
async function install(): Promise<void> {
  const index = await fetch(INDEX, { cache: "reload" });
  if (!(await index.clone().text()).includes(VERSION)) throw new Error("index.html is of another version");
  const cache = await caches.open(PREFIX + VERSION);
  await cache.addAll(
    Object.entries(FILES).map(([name, integrity]) => new Request(name, { integrity, cache: "no-cache" })),
  );
  // A copy, because a response that came by a redirect cannot answer a navigation.
  await cache.put(INDEX, new Response(index.body, index));
  await self.skipWaiting();
}

async function keep(name: string, cache: RequestCache): Promise<void> {
  const request = new Request(name, { cache, mode: "same-origin", integrity: ON_DEMAND[name] });
  await (await caches.open(PREFIX + VERSION)).add(request);
}

/** The version before this one stays, for a tab that is still running it. */
async function activate(): Promise<void> {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== PREFIX + VERSION);
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
  await self.clients.claim();
  // A first visit may use an on-demand file before this worker sees its requests. Such a file is in the browser's HTTP cache.
  await Promise.allSettled(Object.keys(ON_DEMAND).map((name) => keep(name, "only-if-cached")));
}

async function newestPage(request: Request): Promise<Response> {
  const kept = await caches.match(INDEX, { cacheName: PREFIX + VERSION, ignoreVary: true });
  if (!kept) return fetch(request);
  const fetched = fetch(request, { cache: "no-cache" }).then((response) => (response.status < 400 ? response : kept));
  const late = new Promise<Response>((resolve) => setTimeout(resolve, PATIENCE_MS, kept));
  return Promise.race([fetched.catch(() => kept), late]);
}

async function keptFile(request: Request, name: string): Promise<Response> {
  const find = (): Promise<Response | undefined> => caches.match(request, { ignoreVary: true });
  if (ON_DEMAND[name] && !(await find())) await keep(name, "default").catch(() => {});
  const kept = await find();
  if (!kept) return fetch(request);
  // An isolated page starts a worker only from a script with this header. The host may have begun to send it since the script was kept.
  const response = new Response(kept.body, kept);
  response.headers.set("cross-origin-embedder-policy", "require-corp");
  return response;
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  const name = request.url.slice(scope.length).replace(/[?#].*/, "");
  if (name === "" || name === INDEX) event.respondWith(newestPage(request));
  else if (request.mode !== "navigate") event.respondWith(keptFile(request, name));
  // Some apps escape a link's "#".
  else if (name.includes("%23")) event.respondWith(Promise.resolve(Response.redirect(request.url.replace("%23", "#"))));
});
