// A form builds a line: its `data-line`, the `data-words` of each control that is filled in, the button that was
// pressed, and then its story. In `data-words`, each {} takes the value of the control, or of each control within it.
import { pad } from "./page.js";

const THEN = " ;; ";

export const isTick = (control) => ["radio", "checkbox"].includes(control.type);
export const controlsOf = (phrase) =>
  phrase.matches("input, select") ? [phrase] : [...phrase.querySelectorAll("input, select")];
export const isFilled = (control) => (isTick(control) ? control.checked : control.value.trim() !== "");

export function isChanged(control) {
  if (control.tagName === "SELECT")
    return control.selectedIndex > 0
      ? !control.selectedOptions[0].defaultSelected
      : Boolean(control.querySelector("[selected]"));
  return isTick(control) ? control.checked !== control.defaultChecked : control.value !== control.defaultValue;
}

// An edit says only what has changed. `data-unset` is what to say of a field that has been emptied.
function wordsOf(phrase, isEdit) {
  const controls = controlsOf(phrase);
  if (isEdit && !controls.some(isChanged)) return "";
  const deciding = controls.find((control) => "key" in control.dataset) ?? controls[0];
  const unset = isEdit ? (phrase.dataset.unset ?? "") : "";
  if (!isFilled(deciding)) return unset;
  const values = controls.map((control) => control.value.trim() || control.dataset.usual || "");
  const filled = phrase.dataset.words.replace(
    /("?)\{\}/g,
    (_, quote) => quote + (quote ? values.shift().replace(/["“”]/g, "'") : values.shift()),
  );
  const words = filled.replace(/ \w+ ""/g, "");
  // What is renamed must be dropped under its old name.
  return "renames" in phrase.dataset && isChanged(deciding) ? `${unset} ${words}`.trim() : words;
}

// A button that `data-gives` the total or the targets stands in for the controls that would.
function phrasesFor(form, button) {
  const given = button.closest("[data-gives]")?.dataset.gives.split(" ") ?? [];
  const phrases = "alone" in button.dataset ? [] : [...form.querySelectorAll("[data-words]")];
  return phrases
    .filter((phrase) => !given.includes(phrase.closest("[data-fills]")?.dataset.fills))
    .map((phrase) => ({ phrase, words: wordsOf(phrase, "edits" in form.dataset) }))
    .filter(({ words }) => words);
}

// Names are spared: they are in quotes, or have a capital.
const without = (choices, words) => words.replace(new RegExp(`("[^"]*")|\\b(?:${choices})\\b`, "g"), "$1");

// The line, and a way to find the control that a part of it came from.
export function lineOf(form, button) {
  const all = phrasesFor(form, button);
  const having = (mark) => all.filter(({ phrase }) => mark in phrase.dataset);
  // What is `data-late` goes after the button's value, and what is `data-apart` is a line of its own.
  const [late, apart] = [having("late"), having("apart")];
  const early = all.filter((one) => !late.includes(one) && !apart.includes(one));
  const verbs = [...all.map(({ phrase }) => phrase), button].map(({ dataset }) => dataset.verb).filter(Boolean);
  const before = apart.map(({ words }) => words + THEN).join("");
  let line = before + (button.dataset.whole ?? form.dataset.line.replace(/^\S+/, (verb) => verbs.at(-1) ?? verb));
  const spans = [];
  for (const { phrase, words } of [...early, { words: button.value }, ...late]) {
    const replaced = phrase && button.dataset.replaces;
    const kept = replaced ? without(replaced, words) : words;
    if (!kept) continue;
    spans.push({ phrase, start: line.length + 1, end: line.length + 1 + kept.length });
    line += ` ${kept}`;
  }
  if (before && !spans.length) line = before.slice(0, -THEN.length);
  const story = form.elements.story?.value.trim();
  const fieldAt = (span) => span && spans.find(({ start, end }) => start <= span[0] && span[0] < end)?.phrase;
  return { line: withSecrecy(line, form) + (story ? `: ${story}` : ""), fieldAt, isEmpty: !spans.length && !before };
}

// A pad's Secret covers every form and button in it.
export const withSecrecy = (line, control) =>
  pad.contains(control) && pad.querySelector("[name=secret]:checked") ? `${line} secret` : line;

// The `data-needs` of a button, or of what is filled in, names what must be filled in first: a `data-fills`.
export function firstUnmet(form, button) {
  const inUse = [...form.querySelectorAll("[data-needs]:not(button)")].filter((part) =>
    controlsOf(part).some(isFilled),
  );
  for (const need of [button, ...inUse].flatMap(({ dataset }) => dataset.needs?.split(" ") ?? [])) {
    const groups = [...form.querySelectorAll(`[data-fills="${need}"]`)];
    const filled = groups.flatMap(controlsOf).filter(isFilled).length;
    if (groups[0]?.dataset.exactly ? filled !== Number(groups[0].dataset.exactly) : !filled) return groups[0];
  }
}
