// Whatever is typed in a pad is kept in this tab until it has been sent.
import { isChanged, isTick } from "./form_lines.js";
import { pad } from "./page.js";
import { seatKey } from "./server.js";
import { forThisTab } from "./storage.js";

const typedControls = () => [...pad.querySelectorAll("input:not([type=file]), select, textarea")];
const draftName = (address = pad.dataset.address) => `draft ${seatKey} ${address}`;
const propertyOf = (control) => (isTick(control) ? "checked" : "value");

// A stale chip or total would be a wrong roll. Secret is kept, since what it covers is.
function isKept(control) {
  const isOneTap = (isTick(control) && control.name !== "secret") || "keyed" in control.dataset;
  return !isOneTap && isChanged(control) && !control.form?.dataset.pad;
}

// `sent` is a form whose line has been recorded.
export function keepDraft(sent) {
  const values = typedControls().map((one) => (isKept(one) && !sent?.contains(one) ? one[propertyOf(one)] : null));
  if (values.some((value) => typeof value === "string")) forThisTab.setItem(draftName(), JSON.stringify(values));
  else dropDraft();
}

export const dropDraft = (address) => forThisTab.removeItem(draftName(address));

export function restoreDraft() {
  const [values, controls] = [JSON.parse(forThisTab.getItem(draftName())) ?? [], typedControls()];
  if (values.length !== controls.length) return;
  for (const [at, control] of controls.entries()) if (values[at] !== null) control[propertyOf(control)] = values[at];
}
