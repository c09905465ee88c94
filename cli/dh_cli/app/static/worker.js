// Runs Python. Every tab starts one of these, and only the one that holds the lock does anything, so that a log has
// one writer. It answers all of the tabs, one request at a time, and answers none until what it wrote is stored.
import { NAME, ROOT } from "./database.js";
import { Folder } from "./folder.js";

const [CAMPAIGNS, BACKUPS, PACKAGES] = ["/campaigns", "/backups", "/packages.zip"];
const channel = new BroadcastChannel(NAME);

const NOT_STORED = {
  code: "not_stored",
  message: "This browser's storage is full or was refused, so nothing was recorded.",
  hint: "Under Campaigns, save a copy of an old campaign and remove it, or free some space on this device.",
};

async function startPython() {
  const packages = fetch(new URL("python/packages.zip", ROOT)).then((response) => response.arrayBuffer());
  const { loadPyodide } = await import(new URL("python/pyodide.mjs", ROOT));
  const python = await loadPyodide({ env: { DHLOG_BACKUPS: BACKUPS } });
  python.FS.writeFile(PACKAGES, new Uint8Array(await packages));
  // Importing makes little garbage, and looking for it would slow the start.
  python.runPython(`import gc, sys; sys.path.insert(0, "${PACKAGES}"); gc.disable()`);
  python.runPython("import dh_cli.app.engine; gc.freeze(); gc.enable()");
  return python;
}

async function lead() {
  const python = await startPython();
  const folder = new Folder(python.FS, CAMPAIGNS);
  let engine;

  // Also the way back from a line that could not be stored, which the backups in memory must forget too.
  async function open() {
    await folder.load();
    python.runPython(`import shutil; shutil.rmtree("${BACKUPS}", ignore_errors=True)`);
    engine = python.pyimport("dh_cli.app.engine").Engine(CAMPAIGNS, ROOT.href);
  }

  function ask({ method, path, token, body }) {
    const answer = engine.answer(method, path, token, body);
    const [status, headers, bytes] = answer.toJs({ dict_converter: Object.fromEntries });
    answer.destroy();
    return { status, headers, bytes };
  }

  async function answerTo(request) {
    let answer = { status: 500 };
    try {
      answer = request.path ? ask(request) : { token: engine.gm_token() };
    } catch (error) {
      console.error(error);
    }
    try {
      await folder.save();
      return answer;
    } catch {
      await open();
      return { status: 507, bytes: JSON.stringify(NOT_STORED) };
    }
  }

  await open();
  let queue = Promise.resolve();
  channel.onmessage = ({ data: { id, request } }) => {
    if (!request) return;
    queue = queue.then(async () => channel.postMessage({ id, answer: await answerTo(request) })).catch(fail);
  };
  channel.postMessage({ hasStarted: true });
  // The lock is held for as long as this tab is open.
  await new Promise(() => {});
}

function fail(error) {
  postMessage(String(error));
  close();
}

navigator.locks.request(NAME, lead).catch(fail);
