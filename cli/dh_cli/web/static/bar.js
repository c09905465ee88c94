"use strict";
// The bar, which takes any line or sentence.

// What the last receipt offered, by the key that takes it.
let offers = {};

function answered(typed) {
  return Object.hasOwn(offers, typed.toLowerCase()) ? offers[typed.toLowerCase()] : typed;
}

function say(line) {
  if (!line) return;
  const seen = /^undo$/i.test(line) && shown().seat === "gm" ? Number(shown().number) : null;
  offers = {};
  bar.line.value = "";
  receipt.replaceChildren();
  send({ line, seen }, line, { form: bar });
  hint();
}

// A refused line comes back to be mended, unless the next has been begun.
function barAnswered(answer, line) {
  if (!answer.ok && !bar.line.value) bar.line.value = line;
}

let latestHint = 0;

async function hint() {
  const [mine, typed] = [++latestHint, bar.line.value];
  await pause(80);
  if (mine !== latestHint) return;
  const isWanted = typed && shown().seat === "gm";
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
