// `navigator.clipboard` does not exist over plain HTTP, which is how phones reach the server.
for (const button of document.querySelectorAll("[data-copy]")) {
  const label = button.textContent;
  button.addEventListener("click", () => {
    const box = Object.assign(document.createElement("textarea"), { value: button.dataset.copy, readOnly: true });
    button.after(box);
    box.select();
    button.textContent = document.execCommand("copy") ? "Copied" : "Could not copy";
    box.remove();
    button.focus();
    setTimeout(() => (button.textContent = label), 2000);
  });
}
