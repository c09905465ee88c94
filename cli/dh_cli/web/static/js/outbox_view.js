// Shows what is on its way: in the dock, in the pad, on the pips that it moves, and on buttons that work only once.
import { forget, leftOver, origins, outbox, sendLeftOver } from "./outbox.js";
import { element, when } from "./page.js";

function leftOverRow(tap) {
  return element(
    "p",
    { className: "stuck" },
    `“${tap.label}” was never answered (${new Date(tap.at).toLocaleString()}). `,
    element("button", { onclick: () => sendLeftOver(tap) }, "Send it"),
    element("button", { onclick: () => forget(tap) }, "Discard it"),
  );
}

function sendingRows() {
  const [first] = outbox;
  if (!first) return [];
  const behind = outbox.length > 1 ? `, and ${outbox.length - 1} more` : "";
  if (!first.tries) return [element("p", { className: "sending" }, `Sending “${first.label}”${behind}…`)];
  const words = `No answer yet. “${first.label}” is kept${behind}, and will count once.`;
  return [element("p", { className: "stuck" }, words)];
}

function show() {
  for (const box of document.querySelectorAll(".outbox")) {
    box.replaceChildren(...sendingRows(), ...leftOver.map(leftOverRow));
  }
  const waiting = new Set(outbox.map(({ body }) => body.line ?? body.reply));
  for (const button of document.querySelectorAll("button[data-once]")) {
    button.disabled = waiting.has(button.dataset.line ?? button.dataset.reply ?? "");
  }
  const busy = new Set([...origins.values()].map((origin) => origin.form));
  for (const form of document.querySelectorAll("form:not(#bar)")) form.setAttribute("aria-busy", busy.has(form));
  for (const pips of document.querySelectorAll("[data-pips]")) {
    const moved = outbox.findLast((tap) => tap.pips?.id === pips.dataset.pips);
    const value = moved ? moved.pips.value : Number(pips.dataset.value);
    for (const [at, pip] of [...pips.children].entries()) pip.setAttribute("aria-pressed", at < value);
  }
}

when("outbox", show);
when("redrawn", show);
