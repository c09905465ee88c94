// A tab's way to the engine, whichever tab that is running in.
import { NAME } from "./database.js";

const NO_BODY = 204;
const channel = new BroadcastChannel(NAME);
const waiting = new Map();

channel.onmessage = ({ data: { id, answer, hasStarted } }) => {
  if (answer) waiting.get(id)?.resolve(answer);
  // An engine that has just started heard none of these. A line that the last one stored is known by its key.
  if (hasStarted) for (const [id, { request }] of waiting) channel.postMessage({ id, request });
};

async function ask(request, signal) {
  const id = crypto.randomUUID();
  try {
    return await new Promise((resolve, reject) => {
      waiting.set(id, { request, resolve });
      signal?.addEventListener("abort", () => reject(signal.reason));
      channel.postMessage({ id, request });
    });
  } finally {
    waiting.delete(id);
  }
}

export const gmToken = async () => (await ask({})).token;

// As `fetch`.
export async function fetchFromEngine(path, { method = "GET", headers, body, signal }) {
  const answer = await ask({ method, path, token: headers.Authorization, body: body ?? "" }, signal);
  return new Response(answer.status === NO_BODY ? null : answer.bytes, answer);
}
