"use strict";
// What the screen does with an answer: a receipt, a preview to settle, or a refusal.
const RECEIPT_MS = 6000;
let dismissal;

function tell(fill, ms) {
  clearTimeout(dismissal);
  fill(receipt);
  if (ms) dismissal = setTimeout(() => receipt.replaceChildren(), ms);
}

function showAnswer(answer, tap, origin) {
  if (origin.form === bar) barAnswered(answer, tap.body.line);
  if (!answer.ok && answer.code === "stale" && tap.body.confirmed) {
    send({ line: tap.body.line, tapped: true, ask: true }, tap.label, { from: origin.from });
  } else if (!answer.ok) {
    preview.close();
    complain(answer, tap, origin);
  } else if (answer.preview) {
    redraw(preview, answer.html);
    preview.from = origin.from;
    if (!preview.open) preview.showModal();
  } else {
    preview.close();
    if (answer.html) tell((box) => (box.innerHTML = answer.html), answer.html.includes('class="note"') ? 0 : RECEIPT_MS);
    offers = answer.keys ?? {};
    afterSuccess(origin, answer);
  }
}

function buttonFor({ label, line, pad: address }) {
  const button = element("button", { type: "button" }, label);
  Object.assign(button.dataset, line ? { line } : { pad: address });
  return button;
}

// Shows an error in the pad that it came from, beside its field if it has one, or else in the dock.
function complain(error, tap, origin = {}) {
  const isInPad = pad.open && (origin.from === padAddress || !tap);
  const where = isInPad ? pad.querySelector(".problem") : element("p", { className: "problem" });
  const field = isInPad && origin.fieldAt?.(error.span);
  const opening = tap && !isInPad && origin.form !== bar ? `“${tap.label}” was not recorded. ` : "";
  where.replaceChildren(field ? fieldProblem(field, error) : `${opening}${error.message} ${error.hint ?? ""} `);
  if (error.button) where.append(buttonFor(error.button));
  if (error.forced) {
    const force = () => {
      where.replaceChildren();
      send({ ...tap.body, line: error.forced }, tap.label, origin);
    };
    where.append(element("button", { type: "button", onclick: force }, error.code === "replaces" ? "Replace it" : "It happened anyway"));
  }
  if (field) pointAt(field);
  else if (isInPad) where.scrollIntoView({ block: "nearest" });
  else if (pad.open) pad.querySelector(".problem").replaceChildren(...where.childNodes);
  else tell((box) => box.replaceChildren(where), 0);
}

// Sends a preview back with the GM's keeps and drops: to see it again, or `confirmed`, to apply it.
function settle(form, confirmed) {
  const choices = { keep: [], drop: [] };
  for (const radio of form.querySelectorAll(":checked")) choices[radio.value].push(Number(radio.name));
  const seen = confirmed ? Number(form.dataset.seen) : null;
  const body = { line: form.dataset.settle, ...choices, tapped: true, ask: true, confirmed, seen };
  send(body, "Correction", { form, from: preview.from });
}

preview.addEventListener("change", (event) => settle(event.target.form, false));
