// Follows a campaign from any page. EventSource can send a token only in an address, so this uses fetch.
const EVENTS = new URL("events", import.meta.url);
const RETRY_MS = 1000;
// The server pings every five seconds.
const SILENCE_MS = 15000;
const ENDED = [401, 403];

// Calls `show` with each message, and takes up where it left off if the connection drops.
// It ends when `signal` aborts, and rejects if the token opens no seat.
export async function follow(token, show, { signal } = {}) {
  let last = null;
  while (!signal?.aborted) {
    const attempt = new AbortController();
    const stop = () => attempt.abort();
    let silence = setTimeout(stop, SILENCE_MS);
    signal?.addEventListener("abort", stop);
    const headers = { Authorization: `Bearer ${token}`, ...(last === null ? {} : { "Last-Event-ID": last }) };
    const response = await fetch(EVENTS, { headers, signal: attempt.signal }).catch(() => null);
    if (ENDED.includes(response?.status)) throw new Error((await response.json()).message);
    for await (const row of response?.ok ? rowsOf(response) : []) {
      clearTimeout(silence);
      silence = setTimeout(stop, SILENCE_MS);
      if (!row.startsWith("data:")) continue;
      const message = JSON.parse(row.slice("data:".length));
      last = message.number;
      show(message);
    }
    clearTimeout(silence);
    signal?.removeEventListener("abort", stop);
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

async function* rowsOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (;;) {
    const { value, done } = await reader.read().catch(() => ({ done: true }));
    if (done) return;
    const rows = (unfinished + value).split(/\r?\n/);
    unfinished = rows.pop();
    yield* rows;
  }
}
