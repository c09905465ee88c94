// Buttons that send a line or a reply straight away.
import { withSecrecy } from "./form_lines.js";
import { send } from "./outbox.js";
import { originOf } from "./pads.js";
import { receipt } from "./page.js";
import { movedAt, shown } from "./screen.js";
import { DOUBLE_TAP_MS, onTap } from "./taps.js";

const labelOf = (button) => button.getAttribute("aria-label") ?? button.textContent.trim();
const decliningOf = (button) => JSON.parse(button.dataset.declining ?? "[]");

// Tapping a pip fills the track up to it. Tapping the last that is filled empties that one.
onTap("pip", (pip) => {
  const pips = pip.parentElement;
  const [place, was] = [Number(pip.dataset.pip), pips.querySelectorAll('[aria-pressed="true"]').length];
  const value = place === was ? place - 1 : place;
  const words = value > was ? pips.dataset.up : pips.dataset.down;
  const line = words.replace("{by}", Math.abs(value - was)).replace("{to}", value);
  const moved = { pips: { id: pips.dataset.pips, value } };
  send({ line, tapped: true, exact: true }, `${labelOf(pips)} to ${value}`, originOf(pip), moved);
});

onTap("line", (button) => {
  const { dataset } = button;
  const body = { line: withSecrecy(dataset.line, button), tapped: true, ask: "ask" in dataset };
  // An Undo whose label changed just as it was tapped was aimed at the line before.
  if ("seen" in dataset) body.seen = Number(shown().number) - (Date.now() - movedAt < DOUBLE_TAP_MS ? 1 : 0);
  if (receipt.contains(button)) receipt.replaceChildren();
  send({ ...body, declining: decliningOf(button) }, labelOf(button), originOf(button));
});

onTap("reply", (button) => {
  const body = { reply: button.dataset.reply, declining: decliningOf(button) };
  send(body, labelOf(button), originOf(button), { path: "ui/reply" });
});
