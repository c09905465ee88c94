// A browser may clear its storage, so a campaign is also saved to a real file. Where the browser allows it, that file
// is kept up to date. Elsewhere one is downloaded when a session ends.
import { download } from "../static/js/files.js";
import { complain } from "../static/js/messages.js";
import { screen, when, whileBusy } from "../static/js/page.js";
import { shown } from "../static/js/screen.js";
import { requestFile, seatKey } from "../static/js/server.js";
import { onTap } from "../static/js/taps.js";
import { noteSaved, savedOf } from "./database.js";

const ACCESS = { mode: "readwrite" };
let saved = null;
let wasInSession = false;

function show() {
  const button = screen.querySelector("[data-saves]");
  if (!button || !saved) return;
  const behind = Number(shown().number) - saved.number;
  button.textContent = behind > 0 ? `Save ${behind} new line${behind === 1 ? "" : "s"} to a file` : "Saved to a file";
  button.toggleAttribute("data-behind", behind > 0);
  button.hidden = shown().number === "0";
}

async function note(now) {
  saved = now;
  show();
  await noteSaved(seatKey, now).catch(() => {});
}

// The file may have been played on elsewhere, and then holds lines that are not here.
async function wouldLoseLines(handle, log) {
  const old = await handle.getFile();
  const parts = await Promise.all([old, log.slice(0, old.size)].map((blob) => blob.arrayBuffer()));
  return indexedDB.cmp(...parts) !== 0;
}

async function save(handle) {
  const number = Number(shown().number);
  const log = await requestFile("ui/log");
  if (!log) return complain({ message: "The file could not be saved.", hint: "Try again." });
  if (!handle) {
    download(log, shown().file);
  } else if (await wouldLoseLines(handle, log)) {
    const hint = "To bring them in, open it under Campaigns. Or save to another file.";
    complain({ message: `${handle.name} holds lines that are not here, so it was left alone.`, hint });
    return note({ number: saved.number });
  } else {
    const file = await handle.createWritable();
    await file.write(log);
    await file.close();
  }
  await note({ number, handle });
}

// One at a time, in all tabs. A file that has been moved or locked is given up, and the button asks for another.
const saveTo = (handle) =>
  navigator.locks
    .request("dh-events saving", () => save(handle))
    .catch((error) => {
      complain({ message: `The file could not be saved: ${error.message}`, hint: "Save to another." });
      return note({ number: saved.number });
    });

// The browser empties a file as it is chosen, so the name on offer must not be one that may hold other lines.
function unusedName() {
  const now = new Date().toLocaleString("sv").replace(/\D/g, "");
  return shown().file.replace(/\.dhlog$/, `-${now.slice(0, 8)}-${now.slice(8)}$&`);
}

onTap("saves", () =>
  whileBusy(async () => {
    if (!globalThis.showSaveFilePicker) return saveTo();
    const isAllowed = (await saved.handle?.requestPermission(ACCESS)) === "granted";
    const chosen = () => globalThis.showSaveFilePicker({ suggestedName: unusedName() }).catch(() => null);
    const handle = isAllowed ? saved.handle : await chosen();
    if (handle) await saveTo(handle);
  }),
);

const isKeptUp = async () => (await saved?.handle?.queryPermission(ACCESS)) === "granted";

when("redrawn", show);
when("drawn", async () => {
  if (shown().seat !== "gm") return;
  if (!saved) navigator.storage?.persist?.();
  saved ??= await savedOf(seatKey);
  show();
  if (Number(shown().number) > saved.number && (await isKeptUp())) saveTo(saved.handle);
});

// Only the tab that ended the session saves it.
when("outbox", () => {
  wasInSession ||= "inSession" in shown();
});
when("answered", async ({ answer }) => {
  const hasEnded = answer.ok && wasInSession && !("inSession" in shown());
  wasInSession = "inSession" in shown();
  if (hasEnded && saved && !(await isKeptUp())) saveTo();
});
