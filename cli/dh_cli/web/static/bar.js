"use strict";
// The bar, which takes any line or sentence.

// What the last line was asked. A button answers it, and so does one key or word in the bar.
let question = {};

function answered(reply) {
  const word = reply.toLowerCase().replace(/[.!]+$/, "").replace(/^(with |the )/, "");
  const { answers = [], blank, keys = {} } = question;
  if (Object.hasOwn(keys, word)) return keys[word];
  const isYes = answers.length === 1 && ["y", "yes"].includes(word);
  const answer = answers.find(({ key, label }) => isYes || [key, label.toLowerCase().replace(/^the /, "")].includes(word));
  return answer?.line ?? (blank && /^\d+(\/\d+)?$/.test(word) ? blank.join(word) : reply);
}

function answerButton({ key, label, line }) {
  return element("button", { type: "button", onclick: () => say(line) }, element("kbd", {}, key), ` ${label}`);
}

function say(line) {
  if (!line) return;
  const seen = /^undo$/i.test(line) && shown().seat === "gm" ? Number(shown().number) : null;
  question = {};
  bar.line.value = "";
  receipt.replaceChildren();
  send({ line, seen }, line, { form: bar });
  hint();
}

// The offers of any receipt can be taken with one key in the bar.
function offer(keys) {
  question = { keys };
}

// A refused line comes back to be mended, unless the next has been begun.
function barAnswered(answer, line) {
  if (answer.ok || bar.line.value) return;
  question = answer;
  bar.line.value = line;
  // Selected, so that typing answers the question and an arrow key goes back to mending the line.
  if (answer.answers) bar.line.select();
}

let latestHint = 0;

async function hint() {
  const [mine, typed] = [++latestHint, bar.line.value];
  await pause(80);
  if (mine !== latestHint) return;
  const isWanted = typed && shown().seat === "gm" && question.line !== typed;
  const answer = isWanted && (await request("/ui/hint", { line: answered(typed) }).catch(() => null));
  if (mine !== latestHint) return;
  const found = answer?.ok ? JSON.parse(answer.text) : {};
  Object.assign(byId("outlook"), { textContent: found.outlook ?? "", className: found.taken ? "" : "refused" });
  const choose = (option) => () => {
    bar.line.value = `${typed.slice(0, typed.length - found.word.length)}${option} `;
    bar.line.focus();
    hint();
  };
  const options = answered(typed) === typed ? (found.options ?? []) : [];
  byId("suggestions").replaceChildren(...options.map((option) => element("button", { type: "button", tabIndex: -1, onclick: choose(option) }, option)));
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
