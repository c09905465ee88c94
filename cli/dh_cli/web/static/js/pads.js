// The pad: one form at a time, over the screen.
import { dropDraft, keepDraft, restoreDraft } from "./drafts.js";
import { complain } from "./messages.js";
import { byId, element, pad, receipt, redraw, screen, when, whileBusy } from "./page.js";
import { errorIn, request, token } from "./server.js";
import { ignoreADoubleTap, onSubmit, onTap } from "./taps.js";

let latestPad = 0;

export const isOpenAt = (address) => pad.open && pad.dataset.address === address;
// Where a tap came from, so that its answer goes back there.
export const originOf = (control) =>
  pad.contains(control) && !control.closest(".mirrored") ? { from: pad.dataset.address } : {};

// What has `data-with="class=Bard"` is shown, or offered, only while its form's `class` is Bard.
function showWhatApplies() {
  for (const part of pad.querySelectorAll("[data-with]")) {
    const [name, ...wanted] = part.dataset.with.toLowerCase().split(/[=|]/);
    const chosen = part.closest("form").querySelector(`[data-names="${name}"]`).value.trim().toLowerCase();
    const isOption = part.tagName === "OPTION";
    part.hidden = !wanted.includes(chosen) && !(isOption && !chosen);
    if (isOption) part.disabled = part.hidden;
  }
}

// The pad covers a phone's screen, so what is urgent there is shown in the pad too.
function mirrorWhatIsUrgent() {
  const opensThisPad = (cue) => [...cue.querySelectorAll("[data-pad]")].some(({ dataset }) => isOpenAt(dataset.pad));
  const cues = [...screen.querySelectorAll(".player .waiting.urgent")].filter((cue) => !opensThisPad(cue));
  pad.querySelector(".mirrored")?.replaceChildren(...cues.map((cue) => cue.cloneNode(true)));
}

export function openPad(address, html) {
  const isAgain = isOpenAt(address);
  const wasSecret = isAgain && pad.querySelector("[name=secret]:checked");
  if (!isAgain) pad.replaceChildren();
  pad.dataset.address = address;
  redraw(pad, html);
  restoreDraft();
  showWhatApplies();
  if (wasSecret) pad.querySelector("[name=secret]").checked = true;
  if (!pad.open) pad.showModal();
  mirrorWhatIsUrgent();
  if (isAgain) return;
  if (!history.state?.hasPad) history.pushState({ hasPad: true }, "");
  ignoreADoubleTap();
  // On a touch screen, a field's keyboard would cover the numbers that are there to be tapped.
  const first = matchMedia("(pointer: fine)").matches ? "[autofocus], [data-keyed]" : "[autofocus]";
  (pad.querySelector(first) ?? byId("pad-title")).focus({ preventScroll: true });
  pad.scrollTop = 0;
}

// Back closes the pad. With none open, it has only used up the step that an earlier pad added.
addEventListener("popstate", () => {
  if (pad.open) pad.close();
  else if (!history.state?.hasPad && pad.dataset.address && location.hash === `#${token}`) history.back();
});

export async function fetchPad(address, body) {
  const [mine, wasOpen] = [++latestPad, pad.open];
  const answer = await request(`ui/pad/${address}`, body);
  if (mine !== latestPad || (wasOpen && !pad.open)) return null;
  if (!answer?.ok) complain(errorIn(answer, "Try again."));
  return answer?.ok ? answer.text : null;
}

export const loadPad = (address, body) =>
  whileBusy(async () => {
    const html = await fetchPad(address, body);
    if (html) openPad(address, html);
  });

const addressOf = (form) => `${form.dataset.pad}?${new URLSearchParams(new FormData(form))}`;

// A search replaces only its results, so that typing can go on.
const search = (form) =>
  whileBusy(async () => {
    const html = await fetchPad(addressOf(form));
    if (!html || !pad.contains(form)) return;
    pad.dataset.address = addressOf(form);
    const results = element("template", { innerHTML: html }).content.querySelector(".results");
    pad.querySelector(".results").replaceWith(results);
  });

// Draws the open pad afresh, or closes it if what it was about has gone. Answers whether it is still open.
async function reload() {
  const { address } = pad.dataset;
  const again = await request(`ui/pad/${address}`);
  if (!isOpenAt(address)) return false;
  if (again?.ok) openPad(address, again.text);
  else pad.close();
  return pad.open;
}

// A pad that `stays` is drawn afresh after each line. Any other has done its job.
export async function afterSuccess({ form, from, closes }, { next }) {
  const isOpen = isOpenAt(from);
  if (isOpen) keepDraft(form);
  else if (from) dropDraft(from);
  if (next && from && from !== next.address && (isOpen || !pad.open)) {
    openPad(next.address, next.html);
  } else if (isOpen && pad.querySelector("[data-stays]") && !closes) {
    const rows = [...receipt.children].map((row) => row.cloneNode(true));
    if (await reload()) pad.querySelector(".done").replaceChildren(...rows);
  } else if (isOpen) pad.close();
}

// One that `follows` is drawn afresh after anybody's line.
when("drawn", () => {
  mirrorWhatIsUrgent();
  if (pad.open && pad.querySelector("[data-follows]")) whileBusy(reload);
});

onTap("pad", ({ dataset }) => loadPad(dataset.pad));
onTap("revoke", ({ dataset }) => loadPad("share", { revoke: dataset.revoke }));
onTap("close", (button) => button.closest("dialog").close());
onSubmit("pad", (form) => {
  if ("searches" in form.dataset) search(form);
  else if (!form.dataset.desk) loadPad(addressOf(form));
});

pad.addEventListener("input", showWhatApplies);
pad.addEventListener("input", ({ target }) =>
  "searches" in (target.form?.dataset ?? {}) ? search(target.form) : keepDraft(),
);

// Only a press that both starts and ends outside the pad closes it, so that a drag past its edge does not.
function isOutside(event) {
  const box = pad.getBoundingClientRect();
  const isWithin =
    box.left <= event.clientX && event.clientX <= box.right && box.top <= event.clientY && event.clientY <= box.bottom;
  return event.target === pad && !isWithin;
}
let pressedOutside = false;
pad.addEventListener("pointerdown", (event) => {
  pressedOutside = isOutside(event);
});
pad.addEventListener("click", (event) => pressedOutside && isOutside(event) && event.detail === 1 && pad.close());
