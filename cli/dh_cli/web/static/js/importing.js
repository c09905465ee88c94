// Importing: files that are chosen or dropped, or text that is pasted. One that gets no answer is sent again by hand,
// under the same key.
import { openLogFile } from "./campaigns.js";
import { keepDraft } from "./drafts.js";
import { encoded, UPLOAD_MS } from "./files.js";
import { isTalk, previewTalk } from "./listening.js";
import { complain } from "./messages.js";
import { newKey } from "./outbox.js";
import { isOpenAt, loadPad } from "./pads.js";
import { pad, whileBusy } from "./page.js";
import { shown } from "./screen.js";
import { errorIn, request } from "./server.js";
import { onSubmit } from "./taps.js";

let toImport = null;

async function upload(confirmed) {
  const results = pad.querySelector(".results");
  results.setAttribute("aria-busy", true);
  pad.querySelector(".problem").replaceChildren();
  const answer = await request("ui/import", { ...toImport, confirmed }, UPLOAD_MS);
  results.setAttribute("aria-busy", false);
  if (!answer?.ok) {
    if (answer) results.replaceChildren();
    return complain(errorIn(answer, "Try again: it will be imported only once."));
  }
  results.innerHTML = JSON.parse(answer.text).html;
  results.scrollIntoView({ block: "nearest" });
  if (confirmed) pad.querySelector("textarea").value = "";
  keepDraft();
}

async function previewImport(files) {
  try {
    toImport = { files: await Promise.all([...files].map(encoded)), key: newKey() };
  } catch {
    return complain({ message: "That could not be read.", hint: "For a folder, choose the files that are in it." });
  }
  await upload(false);
}

onSubmit("import", (form) =>
  whileBusy(() => {
    if (form.dataset.import === "confirm") return upload(true);
    return previewImport([new File([form.elements.text.value], "Pasted text")]);
  }),
);

pad.addEventListener(
  "change",
  ({ target }) => "imports" in target.dataset && target.files.length && previewImport([...target.files]),
);

addEventListener(
  "dragover",
  (event) => shown().seat === "gm" && event.dataTransfer.types.includes("Files") && event.preventDefault(),
);
addEventListener("drop", async (event) => {
  const files = [...event.dataTransfer.files];
  if (shown().seat !== "gm" || !files.length) return;
  event.preventDefault();
  if (files[0].name.endsWith(".dhlog")) return openLogFile(files[0]);
  const address = isOpenAt("listen") || files.every(isTalk) ? "listen" : "import";
  if (!isOpenAt(address)) await loadPad(address);
  if (pad.open) (address === "listen" ? previewTalk : previewImport)(files);
});
