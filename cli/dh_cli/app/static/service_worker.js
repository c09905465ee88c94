// Keeps one version of the app for use offline, and passes requests for recaps and replays on to the engine.

// `make app` fills this in.
const EDITION = { version: "", files: {} };
const ROOT = new URL("./", location.href);
const NAME = `dh-events ${ROOT.pathname}`;
const CACHE = `${NAME} ${EDITION.version}`;
const PAGE_MS = 10 * 60 * 1000;

async function install() {
  const requests = Object.entries(EDITION.files).map(
    ([path, digest]) => new Request(new URL(path, ROOT), { cache: "no-cache", integrity: `sha256-${digest}` }),
  );
  await (await caches.open(CACHE)).addAll(requests);
}

async function activate() {
  for (const name of await caches.keys()) if (name.startsWith(`${NAME} `) && name !== CACHE) await caches.delete(name);
  await globalThis.clients.claim();
}

async function fromTheCache(path, request) {
  const kept = await (await caches.open(CACHE)).match(new URL(path || "index.html", ROOT));
  // Some hosts redirect index.html, and a browser will not show a response that remembers that.
  return kept ? new Response(kept.body, kept) : fetch(request);
}

async function fromTheEngine(path) {
  const { held } = await navigator.locks.query();
  if (!held.some((lock) => lock.name === NAME)) return Response.redirect(ROOT);
  const [channel, id] = [new BroadcastChannel(NAME), crypto.randomUUID()];
  const answer = await new Promise((resolve) => {
    channel.onmessage = ({ data }) => data.id === id && data.answer && resolve(data.answer);
    channel.postMessage({ id, request: { method: "GET", path, token: "", body: "" } });
    setTimeout(resolve, PAGE_MS, { status: 503, bytes: "dh-events did not answer. Open this again from Recaps." });
  });
  channel.close();
  return new Response(answer.bytes, answer);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("message", () => globalThis.skipWaiting());
addEventListener("fetch", (event) => {
  const url = new URL(event.request.url);
  if (!url.href.startsWith(ROOT.href)) return;
  const path = url.pathname.slice(ROOT.pathname.length);
  event.respondWith(path.startsWith("read/") ? fromTheEngine(path + url.search) : fromTheCache(path, event.request));
});
