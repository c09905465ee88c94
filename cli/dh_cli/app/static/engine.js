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

// The engine cannot drop work that it has begun, so a second try waits for the first and does not queue behind it.
function answerTo(request) {
  const asked = JSON.stringify(request);
  const begun = [...waiting.values()].find((one) => one.asked === asked);
  if (begun) return begun.answer;
  const [id, one] = [crypto.randomUUID(), { asked, request }];
  one.answer = new Promise((resolve) => Object.assign(one, { resolve })).finally(() => waiting.delete(id));
  waiting.set(id, one);
  channel.postMessage({ id, request });
  return one.answer;
}

const ask = (request, signal) =>
  new Promise((resolve, reject) => {
    signal?.addEventListener("abort", () => reject(signal.reason));
    answerTo(request).then(resolve);
  });

export const gmToken = async () => (await ask({})).token;

// As `fetch`.
export async function fetchFromEngine(path, { method = "GET", headers, body, signal }) {
  const answer = await ask({ method, path, token: headers.Authorization, body: body ?? "" }, signal);
  return new Response(answer.status === NO_BODY ? null : answer.bytes, answer);
}
