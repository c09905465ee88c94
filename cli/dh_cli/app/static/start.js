// Starts the engine, and then the same screens as the desktop's.
import { download } from "../static/js/files.js";
import { ROOT, storedFiles } from "./database.js";
import { fetchFromEngine, gmToken } from "./engine.js";

const PATIENCE_MS = 20000;

const say = (words) => document.querySelector("#starting [role=status]")?.replaceChildren(words);

// Whatever has gone wrong with the app, its logs can be taken out.
async function rescue(why) {
  const page = Object.assign(document.createElement("main"), { className: "sheet" });
  page.append(Object.assign(document.createElement("p"), { className: "problem", textContent: why }));
  document.body.replaceChildren(page);
  for (const [path, pieces] of await storedFiles().catch(() => [])) {
    const name = path.split("/").at(-1);
    const onclick = () => download(new Blob(pieces.map(({ bytes }) => bytes)), name);
    const button = Object.assign(document.createElement("button"), { textContent: `Save ${name}`, onclick });
    if (name.endsWith(".dhlog")) page.append(button);
  }
}

async function start() {
  const failed = ({ data, message }) =>
    rescue(`dh-events could not run here. Reload the page, and allow this site to store data. (${data ?? message})`);
  Object.assign(new Worker(new URL("app/worker.js", ROOT), { type: "module" }), { onmessage: failed, onerror: failed });
  setTimeout(
    () => say("Still starting. If dh-events is open in another tab, go to that one or close it."),
    PATIENCE_MS,
  );
  const token = await gmToken();
  if (!location.hash) history.replaceState(null, "", `#${token}`);
  // The screens read their token as they load.
  (await import("../static/js/server.js")).useTransport(fetchFromEngine);
  await Promise.all([import("../static/js/main.js"), import("./saving.js"), import("./updates.js")]);
}

if (navigator.locks) start();
else rescue("dh-events needs a recent browser, and an address that starts with https, or localhost.");
