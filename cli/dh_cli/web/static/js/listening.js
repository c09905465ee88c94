// A transcript or a recording that is chosen or dropped. Listening twice adds nothing, so it can be sent again.
import { encoded, UPLOAD_MS } from "./files.js";
import { complain } from "./messages.js";
import { loadPad } from "./pads.js";
import { pad } from "./page.js";
import { errorIn, request } from "./server.js";
import { onSubmit, onTap } from "./taps.js";

const PIECE_BYTES = 4 * 2 ** 20;
const LISTEN_MS = 12 * 3600 * 1000;
let toHear = null;

const isText = (file) => /\.(vtt|srt|json|txt|md)$/i.test(file.name);
export const isTalk = (file) => /^(audio|video)\//.test(file.type) || /\.(vtt|srt|flac|opus|zip)$/i.test(file.name);

async function sendRecording(files, upload) {
  const results = pad.querySelector(".results");
  for (const file of files) {
    for (let at = 0; at < file.size; at += PIECE_BYTES) {
      results.textContent = `Copying ${file.name}… ${Math.round((100 * at) / file.size)}%`;
      const { data } = await encoded(file.slice(at, at + PIECE_BYTES));
      const answer = await request("ui/listen/piece", { upload, name: file.name, at, data }, UPLOAD_MS);
      if (!answer?.ok) throw errorIn(answer, "Choose it again.");
    }
  }
  results.textContent = "Transcribing. Play can go on meanwhile: drop the same files again to see the result.";
}

export async function previewTalk(files) {
  const upload = files.map((file) => `${file.name} ${file.size} ${file.lastModified}`).join();
  try {
    if (!isText(files[0])) await sendRecording(files, upload);
    toHear = isText(files[0]) ? await encoded(files[0]) : { upload, name: files[0].name };
  } catch (error) {
    pad.querySelector(".results").replaceChildren();
    return complain(error.hint ? error : { message: "That could not be sent.", hint: "Choose it again." });
  }
  await listen(false);
}

async function listen(confirmed) {
  const results = pad.querySelector(".results");
  const chosen = [...results.querySelectorAll("[data-speaker]")].map((select) => [
    select.dataset.speaker,
    select.value,
  ]);
  results.setAttribute("aria-busy", true);
  pad.querySelector(".problem").replaceChildren();
  const body = { ...toHear, speakers: Object.fromEntries(chosen), confirmed };
  const answer = await request("ui/listen", body, LISTEN_MS);
  results.setAttribute("aria-busy", false);
  if (answer?.ok) results.innerHTML = JSON.parse(answer.text).html;
  else complain(errorIn(answer, "Try again: nothing is added twice."));
}

pad.addEventListener("change", ({ target }) => {
  if (target.dataset.speaker) listen(false);
  if ("listens" in target.dataset && target.files.length) previewTalk([...target.files]);
});
onSubmit("listen", () => listen(true));
onTap("offer", ({ dataset }) => loadPad("listen", { offer: dataset.offer, accept: "accept" in dataset }));
onTap("forget", () => {
  if (confirm("Delete every transcript, and any recording that was dropped here?")) loadPad("listen", { forget: true });
});
