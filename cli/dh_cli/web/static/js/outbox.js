// Exactly once. A tap gets a key, and is stored until its answer has been seen. It is sent, in order, for as long as
// it takes, and the server records each key once.
import { announce, pause, whileBusy } from "./page.js";
import { refresh } from "./screen.js";
import { ANSWER_MS, jsonOf, request, seatKey } from "./server.js";
import { forAllTabs } from "./storage.js";

const STORED = `tap ${seatKey} `;
// A tap left from longer ago than this may have been entered again by hand, so it waits to be sent or discarded.
const FRESH_MS = 10 * 60 * 1000;
const RETRY_MS = [300, 1000, 2000, 3000];
const TOO_FAST = 429;

export const outbox = [];
export const leftOver = [];
// The form or pad that each tap came from, while this page lasts.
export const origins = new Map();
let isSending = false;

export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

// `more` may hold the `path` to send to, and the `pips` that it moves.
export function send(body, label, origin = {}, more = {}) {
  const at = Math.max(Date.now(), (outbox.at(-1)?.at ?? 0) + 1);
  const tap = { path: "ui/line", ...more, body: { ...body, key: newKey() }, label, at, tries: 0 };
  forAllTabs.setItem(STORED + tap.body.key, JSON.stringify(tap));
  origins.set(tap, origin);
  outbox.push(tap);
  sendAll();
}

export function forget(tap) {
  forAllTabs.removeItem(STORED + tap.body.key);
  for (const list of [outbox, leftOver]) if (list.includes(tap)) list.splice(list.indexOf(tap), 1);
  origins.delete(tap);
  announce("outbox");
}

export function sendLeftOver(tap) {
  outbox.push(...leftOver.splice(leftOver.indexOf(tap), 1));
  sendAll();
}

async function tryToSend(tap) {
  // A long correction needs more time, so each try gets more.
  const response = await request(tap.path, tap.body, ANSWER_MS * Math.min(tap.tries + 1, 5));
  if (!response || response.status === TOO_FAST) {
    tap.tries += 1;
    announce("outbox");
    return pause(RETRY_MS[tap.tries - 1] ?? RETRY_MS.at(-1));
  }
  const answer = { ok: response.ok, ...jsonOf(response) };
  if (answer.ok && !answer.preview) await refresh();
  const origin = origins.get(tap) ?? {};
  forget(tap);
  announce("answered", { answer, tap, origin });
}

async function sendAll() {
  announce("outbox");
  if (isSending) return;
  isSending = true;
  await whileBusy(async () => {
    while (outbox.length) {
      const [tap] = outbox;
      // Another tab of this seat may have seen it through.
      if (forAllTabs.getItem(STORED + tap.body.key) === null) forget(tap);
      else await tryToSend(tap);
    }
    isSending = false;
  });
}

export function takeUpStoredTaps() {
  const stored = Object.keys(forAllTabs).filter((name) => name.startsWith(STORED));
  for (const tap of stored.map((name) => JSON.parse(forAllTabs.getItem(name))).sort((a, b) => a.at - b.at)) {
    (Date.now() - tap.at < FRESH_MS ? outbox : leftOver).push(tap);
  }
  sendAll();
}
