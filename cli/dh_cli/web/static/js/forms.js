// Sends the line that a form builds, and makes its controls behave.
import { controlsOf, firstUnmet, lineOf } from "./form_lines.js";
import { complain, pointAt } from "./messages.js";
import { send } from "./outbox.js";
import { originOf } from "./pads.js";
import { byId, pad } from "./page.js";
import { onSubmit, onTap } from "./taps.js";

function submitLine(form, button) {
  for (const wrong of form.querySelectorAll("[aria-invalid]")) wrong.removeAttribute("aria-invalid");
  const unmet = firstUnmet(form, button);
  if (unmet) {
    complain({ message: unmet.dataset.asks });
    return controlsOf(unmet).length && pointAt(unmet);
  }
  const { line, fieldAt, isEmpty } = lineOf(form, button);
  if (isEmpty && "finishes" in button.dataset) return pad.close();
  if (isEmpty && "edits" in form.dataset && !button.dataset.whole)
    return complain({ message: "Nothing has been changed yet." });
  const body = { line, tapped: true, exact: !("speech" in form.dataset), ask: "ask" in form.dataset };
  const label = pad.contains(form) ? byId("pad-title").firstChild.textContent.trim() : button.textContent;
  send(body, label, {
    form,
    fieldAt,
    closes: "finishes" in button.dataset || "closes" in form.dataset,
    ...originOf(form),
  });
}

onSubmit("line", submitLine);

onTap("ticks", (button) => {
  const ticks = [...button.form.querySelectorAll(`[data-of="${button.dataset.ticks}"]`)];
  const areAllTicked = ticks.every((tick) => tick.checked);
  for (const tick of ticks) tick.checked = !areAllTicked;
});

onTap("throws", (button) => {
  for (const die of button.form.querySelectorAll("[max]")) die.value = 1 + Math.floor(Math.random() * die.max);
});

// Tapping a chosen chip again unchooses it.
let wasChosen = null;
pad.addEventListener("pointerdown", ({ target }) => {
  wasChosen = target.checked ? target : null;
});
pad.addEventListener("click", ({ target }) => {
  if (target === wasChosen && target.type === "radio" && !target.closest(".choice")) target.checked = false;
  wasChosen = null;
});
pad.addEventListener("input", ({ target }) => target.removeAttribute("aria-invalid"));

// Enter would press the first button, which for a roll is a guess at Hope or at the total. A form may name another.
pad.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("form[data-no-guess] input")) return;
  event.preventDefault();
  event.target.form.querySelector("[data-on-enter]")?.click();
});
