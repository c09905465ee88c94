// Requests to the server. The token stays in the link's fragment, which a browser never sends.
export const token = location.hash.slice(1);
// What the browser keeps is kept under this, so that it reaches no other seat or campaign.
export const seatKey = token.slice(0, 8);
export const ANSWER_MS = 6000;

let transport = (path, options) => fetch(path, options);

// The app, which has no server, gives something else that answers as `fetch` does.
export function useTransport(answering) {
  transport = answering;
}

// Answers with the status and the whole body, or with null if either fails to come in time.
export async function request(path, body, ms = ANSWER_MS) {
  const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
  const options = { method: body ? "POST" : "GET", headers, body: body && JSON.stringify(body) };
  try {
    const response = await transport(path, { ...options, signal: AbortSignal.timeout(ms) });
    return { ok: response.ok, status: response.status, text: await response.text(), headers: response.headers };
  } catch {
    return null;
  }
}

// The bytes at a path, or null.
export async function requestFile(path) {
  const response = await transport(path, { headers: { Authorization: `Bearer ${token}` } }).catch(() => null);
  return response?.ok ? response.blob() : null;
}

// A fault in the server has no JSON, and would come again if the request did.
const FAULT = { message: "dh-events failed at that.", hint: "Check the history before trying again." };
export const jsonOf = ({ status, text }) => (status === 500 ? FAULT : JSON.parse(text));

// The error in an answer that is not `ok`, or one with this hint for an answer that never came.
export const errorIn = (answer, hint) => (answer ? jsonOf(answer) : { message: "The server did not answer.", hint });

addEventListener("hashchange", () => location.reload());
