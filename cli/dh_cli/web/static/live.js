"use strict";
// The server renders every screen. This sends lines, swaps in what comes back, and listens for changes.
// The token stays in the link's fragment, which a browser never sends.
const token = location.hash.slice(1);
const [screen_, pad, receipt, bar, offline] = ["screen", "pad", "receipt", "bar", "offline"].map((id) =>
  document.getElementById(id),
);
const DOUBLE_TAP_MS = 500;
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const shownNumber = () => Number(screen_.firstElementChild?.dataset.number ?? 0);
const seat = () => screen_.firstElementChild?.dataset.seat;
addEventListener("hashchange", () => location.reload());

function request(path, body, signal) {
  const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
  return fetch(path, body ? { method: "POST", headers, body: JSON.stringify(body) } : { headers, signal });
}

// --- The screen

let latestRefresh = 0;
let redrawnAt = 0;
let drawn = "";
async function refresh() {
  const mine = ++latestRefresh;
  const html = await (await request("/ui/screen")).text();
  if (mine !== latestRefresh || html === drawn || html.startsWith("{")) return;
  const focused = screen_.contains(document.activeElement) && document.activeElement.outerHTML;
  const panes = () => [...screen_.querySelectorAll("main, aside")];
  const scrolled = panes().map((pane) => pane.scrollTop);
  screen_.innerHTML = drawn = html;
  redrawnAt = Date.now();
  panes().forEach((pane, n) => (pane.scrollTop = scrolled[n] ?? 0));
  if (focused) [...screen_.querySelectorAll("button")].find((button) => button.outerHTML === focused)?.focus();
  document.title = screen_.firstElementChild.dataset.title;
  bar.hidden = !seat();
  if (seat() === "player") bar.line.placeholder = "Say what you did: I rolled 14 with fear";
}

let stream = new AbortController();
async function listen() {
  for (;;) {
    stream = new AbortController();
    let silence;
    try {
      await refresh();
      const response = await request("/api/v1/events", null, stream.signal);
      offline.hidden = true;
      if (response.status === 401) return;
      const reader = response.body.getReader();
      while (response.ok) {
        // The server pings every few seconds, so a longer silence means a connection that died in our sleep.
        silence = setTimeout(() => stream.abort(), 15000);
        const { done, value } = await reader.read();
        clearTimeout(silence);
        if (done) break;
        if (new TextDecoder().decode(value).includes("data:")) await refresh();
      }
    } catch {
      offline.hidden = stream.signal.aborted;
    }
    clearTimeout(silence);
    await pause(stream.signal.aborted ? 0 : 1000);
  }
}
document.addEventListener("visibilitychange", () => document.hidden || stream.abort());

// --- Sending lines

let dismissal;
function tell(fill, seconds) {
  clearTimeout(dismissal);
  fill(receipt);
  if (seconds) dismissal = setTimeout(() => receipt.replaceChildren(), seconds * 1000);
}

// What the last line was asked. A button answers it, and so does one key or word in the bar.
let question = {};
function answered(reply) {
  const word = reply.toLowerCase().replace(/[.!]+$/, "").replace(/^(with |the )/, "");
  const { answers = [], blank } = question;
  const isYes = answers.length === 1 && ["y", "yes"].includes(word);
  const answer = answers.find(({ key, label }) => isYes || [key, label.toLowerCase().replace(/^the /, "")].includes(word));
  return answer?.line ?? (blank && /^\d+(\/\d+)?$/.test(word) ? blank.join(word) : reply);
}

function answerButton({ key, label, line }) {
  const button = Object.assign(document.createElement("button"), { type: "button", onclick: () => say(line) });
  button.append(Object.assign(document.createElement("kbd"), { textContent: key }), ` ${label}`);
  return button;
}

function complain(error, retry) {
  const problem = pad.open && pad.querySelector(".problem");
  const where = problem || Object.assign(document.createElement("p"), { className: "problem" });
  where.replaceChildren(`${error.message} ${error.hint} `);
  if (retry) where.append(Object.assign(document.createElement("button"), { textContent: "It happened anyway", onclick: retry }));
  if (!problem) {
    question = error;
    where.append(...(error.answers ?? []).map(answerButton));
  }
  if (problem) problem.scrollIntoView({ block: "nearest" });
  else tell((box) => box.replaceChildren(where), 0);
}

// A line keeps its key until the server has answered it, so that a retry records once.
const unanswered = new Map();
let sending = false;
let sentAt = 0;
async function send(line, options = {}) {
  if (sending) return false;
  sending = true;
  question = {};
  if (!unanswered.has(line)) unanswered.set(line, crypto.getRandomValues(new Uint32Array(4)).join("-"));
  try {
    const response = await request("/ui/line", { line, key: unanswered.get(line), ...options }).catch(async () => {
      await pause(700);
      return request("/ui/line", { line, key: unanswered.get(line), ...options });
    });
    const answer = await response.json();
    unanswered.delete(line);
    if (!response.ok) {
      if (answer.code === "stale" && options.confirmed) return (sending = false), send(line, { ask: true });
      complain(answer, answer.forced && (() => send(answer.forced, options)));
    } else if (answer.preview) {
      openPad(answer.html);
    } else {
      sentAt = Date.now();
      if (pad.open && answer.next) await loadPad(answer.next);
      else pad.close();
      tell((box) => (box.innerHTML = answer.html), answer.html.includes('class="note"') ? 0 : 6);
    }
    await refresh();
    return response.ok;
  } catch {
    complain({ message: "The server did not answer.", hint: "Try again: it will be recorded only once." });
    return false;
  } finally {
    sending = false;
  }
}

function lineOf(form, button) {
  let line = form.dataset.line;
  const chosen = [...form.querySelectorAll("input[data-words]")].filter((input) =>
    ["radio", "checkbox"].includes(input.type) ? input.checked : input.value.trim(),
  );
  for (const { dataset } of [...chosen, button]) if (dataset.verb) line = line.replace(/^\S+/, dataset.verb);
  const words = chosen.map(({ dataset, value }) =>
    dataset.words.replace("{}", () => (dataset.words.includes('"') ? value.replace(/["“”]/g, "'") : value).trim()),
  );
  line = button.dataset.whole || [line, ...words, button.value].filter(Boolean).join(" ");
  const story = form.elements.story?.value.trim();
  return story ? `${line}: ${story}` : line;
}

function settle(form, confirmed) {
  const choices = { keep: [], drop: [] };
  for (const radio of form.querySelectorAll(":checked")) choices[radio.value].push(Number(radio.name));
  send(form.dataset.settle, { ...choices, ask: true, confirmed, seen: confirmed ? Number(form.dataset.seen) : null });
}

// --- Pads

function openPad(html) {
  pad.innerHTML = html;
  if (!pad.open) pad.showModal();
  pad.querySelector(".field input[required]")?.focus();
}

async function loadPad(name, body) {
  const response = await request(`/ui/pad/${name}`, body);
  if (response.ok) openPad(await response.text());
  else complain(await response.json());
}

async function openPage(name) {
  const tab = window.open();
  const response = await request(`/ui/page/${name}`);
  if (response.ok) return tab.location.replace(URL.createObjectURL(await response.blob()));
  tab.close();
  complain(await response.json());
}

addEventListener("click", (event) => {
  if (event.target === pad && event.offsetX * (pad.clientWidth - event.offsetX) < 0) pad.close();
  if (receipt.contains(event.target) && !event.target.closest("button")) receipt.replaceChildren();
  const data = event.target.closest("button")?.dataset ?? {};
  // The second tap of a double tap lands on whatever the first one put there.
  if (event.detail && Date.now() - sentAt < DOUBLE_TAP_MS && (data.line || event.detail > 1)) return event.preventDefault();
  // An undo whose label changed just as it was tapped was aimed at the line before.
  const seen = Date.now() - redrawnAt < DOUBLE_TAP_MS && redrawnAt > sentAt + DOUBLE_TAP_MS ? -1 : 0;
  if (data.line) send(data.line, "seen" in data ? { seen: shownNumber() + seen } : {});
  else if (data.pad) loadPad(data.pad);
  else if (data.page) openPage(data.page);
  else if (data.revoke) loadPad("share", { revoke: data.revoke });
  else if ("close" in data) pad.close();
});

addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target;
  if (form === bar) {
    await say(answered(bar.line.value.trim()));
  } else if (form.dataset.pad) loadPad(`${form.dataset.pad}?${new URLSearchParams(new FormData(form))}`);
  else if (form.dataset.settle) settle(form, true);
  else send(lineOf(form, event.submitter), { ask: "ask" in form.dataset });
});

pad.addEventListener("change", (event) => event.target.form?.dataset.settle && settle(event.target.form, false));
// Enter would press the first button, which for a roll is a guess at Hope or at the total.
pad.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("form:has(.grid) input")) event.preventDefault();
});

// --- The command bar

async function say(line) {
  if (!line) return;
  const options = /^undo$/i.test(line) && seat() === "gm" ? { seen: shownNumber() } : {};
  if (await send(line, options)) bar.line.value = "";
  // Selected, so that typing answers the question and an arrow key goes back to mending the line.
  else if (question.answers) Object.assign(bar.line, { value: line }).select();
  hint();
}

let latestHint = 0;
async function hint() {
  const [mine, typed] = [++latestHint, bar.line.value];
  await pause(80);
  if (mine !== latestHint) return;
  const isAsked = question.line === typed;
  const wanted = typed && seat() === "gm" && !isAsked;
  const found = wanted ? await (await request("/ui/hint", { line: answered(typed) })).json() : {};
  if (mine !== latestHint) return;
  Object.assign(document.getElementById("outlook"), { textContent: found.outlook ?? "", className: found.taken ? "" : "refused" });
  const choose = (option) => () => {
    bar.line.value = `${typed.slice(0, typed.length - found.word.length)}${option} `;
    bar.line.focus();
    hint();
  };
  const buttons = (answered(typed) === typed ? (found.options ?? []) : []).map((option) =>
    Object.assign(document.createElement("button"), { type: "button", tabIndex: -1, textContent: option, onclick: choose(option) }),
  );
  document.getElementById("suggestions").replaceChildren(...buttons);
}
bar.line.addEventListener("input", hint);
bar.line.addEventListener("keydown", (event) => {
  const first = document.querySelector("#suggestions button");
  if (event.key !== "Tab" || event.shiftKey || !first || bar.line.value.endsWith(" ")) return;
  event.preventDefault();
  first.click();
});
addEventListener("keydown", (event) => {
  if (event.key !== "/" || bar.hidden || pad.open || event.target.matches("input")) return;
  event.preventDefault();
  bar.line.focus();
});

listen();
