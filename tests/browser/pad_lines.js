// Every line that the open pad can send: each button with the least that it needs, then each phrase added in turn.
async (samples) => {
  const { controlsOf, firstUnmet, isFilled, isTick, lineOf } = await import("/static/js/form_lines.js");
  const pad = document.getElementById("pad");
  const lines = [...document.querySelectorAll("button[data-line]")].map((button) => button.dataset.line);
  const fillIn = (control) => {
    const label = control.closest(".field")?.firstChild.textContent.trim();
    if (isTick(control)) control.checked = !control.defaultChecked || control.type === "radio";
    else if (control.tagName === "SELECT") control.selectedIndex = control.options.length - 1;
    else if (control.inputMode === "numeric") control.value = 2;
    else if (control.type === "number") control.value = Math.min(Number(control.value || 2) + 1, control.max || 99);
    else
      control.value =
        samples[label] ?? control.list?.options[0]?.value ?? (control.placeholder.split(" or ")[0] || "Some Words");
  };
  for (const form of pad.querySelectorAll("form[data-line]")) {
    const buttons = [...form.querySelectorAll("button:not([type=button])")];
    const usual = buttons.find((button) => button.matches(".hopeful")) ?? buttons[0];
    const line = (button, phrase) => {
      form.reset();
      for (const control of form.querySelectorAll("[required]")) if (!isFilled(control)) fillIn(control);
      if (phrase) controlsOf(phrase).forEach(fillIn);
      while (firstUnmet(form, button)) fillIn(controlsOf(firstUnmet(form, button)).find((one) => !isFilled(one)));
      const built = lineOf(form, button);
      if (!built.isEmpty || !("edits" in form.dataset) || button.dataset.whole) lines.push(built.line);
    };
    for (const button of buttons) line(button);
    for (const phrase of form.querySelectorAll("[data-words]"))
      if (!phrase.closest("[data-exactly]")) line(usual, phrase);
  }
  return lines;
};
