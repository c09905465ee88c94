// Finds what a button or a form does, by its data attributes. Each module says which attributes are its own.
export const DOUBLE_TAP_MS = 400;

const tapHandlers = new Map();
const submitHandlers = new Map();

// `onTap("pad", open)` calls `open(button)` for a tap on a button that has `data-pad`.
export const onTap = (attribute, handle) => tapHandlers.set(attribute, handle);
// The same for a form, which is given with the button that was pressed.
export const onSubmit = (attribute, handle) => submitHandlers.set(attribute, handle);

const handlerFor = (control, handlers) => [...handlers].find(([attribute]) => attribute in control.dataset)?.[1];

let padOpenedAt = 0;

// The second half of a double tap would land on the pad that the first half opened.
export function ignoreADoubleTap() {
  padOpenedAt = Date.now();
}

function tapped(event) {
  if (event.detail > 1 && Date.now() - padOpenedAt < DOUBLE_TAP_MS) return event.preventDefault();
  const button = event.target.closest("button");
  if (!button || ("once" in button.dataset && event.detail > 1)) return;
  handlerFor(button, tapHandlers)?.(button);
}

addEventListener("click", tapped, true);
addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  if (form.closest('[aria-busy="true"]')) return;
  handlerFor(form, submitHandlers)?.(form, event.submitter ?? form.querySelector("button:not([type=button])"));
});
