// The parts of the page, and small helpers for changing them.
import { Idiomorph } from "../vendor/idiomorph.js";

export const byId = (id) => document.getElementById(id);
export const [screen, pad, preview, receipt, bar] = ["screen", "pad", "preview", "receipt", "bar"].map(byId);

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// How one module tells the others that something has happened.
export const announce = (name, detail) => document.dispatchEvent(new CustomEvent(`dh:${name}`, { detail }));
export const when = (name, react) => document.addEventListener(`dh:${name}`, ({ detail }) => react(detail));

// Changes only what differs, so the reader keeps their place and their focus. What they unfolded stays so.
export function redraw(box, html) {
  const folds = () => [...box.querySelectorAll("details[data-fold]")];
  const wasOpen = new Map(folds().map((fold) => [fold.dataset.fold, fold.open]));
  // Chromium crashes if a list is moved while a field refers to it, so lists are made anew.
  for (const list of box.querySelectorAll("datalist")) list.remove();
  Idiomorph.morph(box, html, { morphStyle: "innerHTML" });
  for (const fold of folds()) fold.open = wasOpen.get(fold.dataset.fold) ?? fold.open;
  announce("redrawn", box);
}

let jobs = 0;

// The page is marked as busy while anything that was tapped for is on its way.
export async function whileBusy(job) {
  document.body.toggleAttribute("data-busy", ++jobs > 0);
  try {
    return await job();
  } finally {
    document.body.toggleAttribute("data-busy", --jobs > 0);
  }
}
