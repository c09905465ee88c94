// What the screen says: receipts in the dock, and errors wherever they belong.
import { controlsOf } from "./form_lines.js";
import { send } from "./outbox.js";
import { bar, element, pad, receipt, when } from "./page.js";
import { shown } from "./screen.js";

const RECEIPT_MS = 6000;
const LINES_TO_OUTLAST = 2;
let dismissal;
let shownAt = 0;

// One with something to read or to tap stays until it is tapped away, or play has moved on.
export function showReceipt(html) {
  clearTimeout(dismissal);
  receipt.innerHTML = html;
  shownAt = Number(shown().number);
  if (!receipt.querySelector(".note")) dismissal = setTimeout(() => receipt.replaceChildren(), RECEIPT_MS);
}

when("drawn", () => {
  const isOld = Number(shown().number) > shownAt + LINES_TO_OUTLAST;
  if (isOld && !receipt.querySelector(".problem")) receipt.replaceChildren();
});
receipt.addEventListener("click", ({ target }) => target.closest("button, details") || receipt.replaceChildren());

function labelOf(phrase) {
  const label =
    phrase.closest(".field") ?? phrase.closest("fieldset")?.querySelector("legend") ?? phrase.querySelector(".field");
  return label?.firstChild.textContent.trim() ?? "That";
}

function fieldProblem(phrase, error) {
  const [control] = controlsOf(phrase);
  const example = control.placeholder ? ` It should look like ${control.placeholder}.` : "";
  if (error.code === "unknown_name") return `${labelOf(phrase)}: nothing here is called “${control.value}”.`;
  if (["unknown_word", "missing_word"].includes(error.code))
    return `${labelOf(phrase)}: “${control.value}” does not fit here.${example}`;
  return `${labelOf(phrase)}: ${error.message} ${error.hint ?? ""}`;
}

export function pointAt(phrase) {
  const [control] = controlsOf(phrase);
  for (let fold = control.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  control.setAttribute("aria-invalid", "true");
  control.focus();
}

function buttonFor({ label, line, pad: address }) {
  const button = element("button", { type: "button" }, label);
  Object.assign(button.dataset, line ? { line } : { pad: address });
  return button;
}

// Shows an error in the pad that it came from, beside its field if it has one, or else in the dock.
export function complain(error, tap, origin = {}) {
  const isInPad = pad.open && (origin.from === pad.dataset.address || !tap);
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
    where.append(
      element(
        "button",
        { type: "button", onclick: force },
        error.code === "replaces" ? "Replace it" : "It happened anyway",
      ),
    );
  }
  if (field) pointAt(field);
  else if (isInPad) where.scrollIntoView({ block: "nearest" });
  else if (pad.open) pad.querySelector(".problem").replaceChildren(...where.childNodes);
  else {
    clearTimeout(dismissal);
    receipt.replaceChildren(where);
  }
}
