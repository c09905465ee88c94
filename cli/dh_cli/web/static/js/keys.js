// The keyboard. A button's key is its `aria-keyshortcuts`, and the pad that `?` opens lists them.
import { bar, pad, preview, screen } from "./page.js";

const nameOf = (event) => {
  const control = event.ctrlKey || event.metaKey ? "Control+" : "";
  const shift = event.shiftKey && (control || event.key.length > 1) ? "Shift+" : "";
  return `${control}${shift}${event.key}`.toLowerCase();
};

// These go to a place on the screen, from where Tab and Enter do the rest.
const PLACES = {
  "/": () => bar.line,
  w: () => screen.querySelector("[data-waits] button"),
  a: () => screen.querySelector(".foes .attack"),
};

addEventListener("keydown", (event) => {
  if (event.key === "Escape" && event.target === bar.line) return bar.line.blur();
  const isTyping = event.target.matches("textarea, select, input:not([type=checkbox], [type=radio], [data-keyed])");
  if (isTyping || event.altKey || event.repeat || preview.open) return;
  const name = nameOf(event);
  const buttons = [...(pad.open ? pad : screen).querySelectorAll("[aria-keyshortcuts]")];
  const button = buttons.find((one) => one.getAttribute("aria-keyshortcuts").toLowerCase() === name);
  const place = !pad.open && Object.hasOwn(PLACES, name) && PLACES[name]();
  // A total can be typed straight after choosing its target.
  if (!button && pad.open && /^\d$/.test(name)) pad.querySelector("[data-keyed]")?.focus();
  if (button || place) event.preventDefault();
  if (button) button.click();
  else if (place) place.focus();
});
