// What the screen does with the answer to a tap: a receipt, a preview to settle, or a refusal.
import { complain, showReceipt } from "./messages.js";
import { send } from "./outbox.js";
import { afterSuccess } from "./pads.js";
import { preview, redraw, when, whileBusy } from "./page.js";
import { onSubmit } from "./taps.js";

// The pad that the preview on show came from.
let previewFrom;

when("answered", ({ answer, tap, origin }) => {
  if (!answer.ok && answer.code === "stale" && tap.body.confirmed) {
    send({ line: tap.body.line, tapped: true, ask: true }, tap.label, { from: origin.from });
  } else if (!answer.ok) {
    preview.close();
    complain(answer, tap, origin);
  } else if (answer.preview) {
    redraw(preview, answer.html);
    previewFrom = origin.from;
    if (!preview.open) preview.showModal();
  } else {
    preview.close();
    if (answer.html) showReceipt(answer.html);
    whileBusy(() => afterSuccess(origin, answer));
  }
});

// Sends a preview back with the GM's keeps and drops: to see it again, or `confirmed`, to apply it.
function settle(form, confirmed) {
  const choices = { keep: [], drop: [] };
  for (const radio of form.querySelectorAll(":checked")) choices[radio.value].push(Number(radio.name));
  const seen = confirmed ? Number(form.dataset.seen) : null;
  const body = { line: form.dataset.settle, ...choices, tapped: true, ask: true, confirmed, seen };
  send(body, "Correction", { form, from: previewFrom });
}

preview.addEventListener("change", (event) => settle(event.target.form, false));
onSubmit("settle", (form) => settle(form, true));
