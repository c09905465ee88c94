// The bar, which takes any line or sentence.
import { send } from "./outbox.js";
import { bar, byId, element, pause, receipt, when } from "./page.js";
import { shown } from "./screen.js";
import { request } from "./server.js";
import { onSubmit } from "./taps.js";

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

onSubmit("says", () => say(answered(bar.line.value.trim())));

when("answered", ({ answer, tap, origin }) => {
  if (answer.ok && !answer.preview) offers = answer.keys ?? {};
  // A refused line comes back to be mended, unless the next has been begun.
  if (origin.form === bar && !answer.ok && !bar.line.value) bar.line.value = tap.body.line;
});

when("drawn", () => {
  bar.hidden = !shown().seat;
  if (shown().seat === "player") bar.line.placeholder = "Say it: I rolled 14 with Fear";
});

let latestHint = 0;

async function hint() {
  const [mine, typed] = [++latestHint, bar.line.value];
  await pause(80);
  if (mine !== latestHint) return;
  const isWanted = typed && shown().seat === "gm";
  const answer = isWanted && (await request("ui/hint", { line: answered(typed) }));
  if (mine !== latestHint) return;
  const found = answer?.ok ? JSON.parse(answer.text) : {};
  Object.assign(byId("outlook"), { textContent: found.outlook ?? "", className: found.taken ? "" : "refused" });
  const choose = (option) => () => {
    bar.line.value = `${typed.slice(0, typed.length - found.word.length)}${option} `;
    bar.line.focus();
    hint();
  };
  const options = answered(typed) === typed ? (found.options ?? []) : [];
  byId("suggestions").replaceChildren(
    ...options.map((option) => element("button", { type: "button", tabIndex: -1, onclick: choose(option) }, option)),
  );
}

bar.line.addEventListener("input", hint);
bar.line.addEventListener("keydown", (event) => {
  const first = document.querySelector("#suggestions button");
  if (event.key !== "Tab" || event.shiftKey || !first || bar.line.value.endsWith(" ")) return;
  event.preventDefault();
  first.click();
});
