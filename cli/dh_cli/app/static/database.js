// The browser's own storage. A file is kept as pieces by path and offset, so that adding a line stores only that line.
export const ROOT = new URL("../", import.meta.url);
// Two copies of the app on one site keep apart.
export const NAME = `dh-events ${ROOT.pathname}`;

const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

let opening;

function database() {
  if (!opening) {
    const request = indexedDB.open(NAME, 1);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("pieces", { keyPath: ["path", "offset"] });
      request.result.createObjectStore("saved");
    };
    opening = resultOf(request);
  }
  return opening;
}

// Resolves once all of the work is on the disk. If any of it fails, none of it is.
async function writing(name, work) {
  const transaction = (await database()).transaction(name, "readwrite", { durability: "strict" });
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
    work(transaction.objectStore(name));
  });
}

const reading = async (name) => (await database()).transaction(name).objectStore(name);

// Every file's pieces, in order, by its path.
export async function storedFiles() {
  const files = new Map();
  for (const piece of await resultOf((await reading("pieces")).getAll())) {
    if (!files.has(piece.path)) files.set(piece.path, []);
    files.get(piece.path).push(piece);
  }
  return files;
}

// A piece at offset 0 replaces its file, and one with no `bytes` deletes it.
export const store = (pieces) =>
  writing("pieces", (all) => {
    for (const piece of pieces) {
      if (piece.offset === 0) all.delete(IDBKeyRange.bound([piece.path, 0], [piece.path, Number.POSITIVE_INFINITY]));
      if (piece.bytes) all.put(piece);
    }
  });

// How far a campaign has been saved to a real file, and the handle of that file if the browser gave one.
export const savedOf = async (campaign) => (await resultOf((await reading("saved")).get(campaign))) ?? { number: 0 };
export const noteSaved = (campaign, saved) => writing("saved", (all) => all.put(saved, campaign));
