// Python's folder of campaigns is in memory. This fills it from the browser's storage, and stores what has changed.
import { store, storedFiles } from "./database.js";

// Losing one of these costs only time.
const CACHE = /\.dhlog\.(snapshot$|index$|views\/)/;
const TAIL_BYTES = 64;
const MOST_PIECES = 500;

export class Folder {
  #fs;
  #root;
  // What each file was like when it was last stored.
  #stored = new Map();

  constructor(fs, root) {
    this.#fs = fs;
    this.#root = root;
    fs.mkdirTree(root);
  }

  // Makes the folder hold exactly what is stored.
  async load() {
    const files = await storedFiles();
    for (const path of [...this.#paths()]) this.#fs.unlink(path);
    this.#stored.clear();
    for (const [path, pieces] of files) {
      const bytes = new Uint8Array(pieces.at(-1).offset + pieces.at(-1).bytes.length);
      for (const piece of pieces) bytes.set(piece.bytes, piece.offset);
      const { time } = pieces.at(-1);
      this.#fs.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      this.#fs.writeFile(path, bytes);
      this.#fs.utime(path, time, time);
      this.#note(path);
      if (pieces.length > MOST_PIECES) await store([{ path, offset: 0, bytes, time }]).catch(() => {});
    }
  }

  // Rejects, with nothing stored, if the browser will not take it.
  async save() {
    const paths = new Set([...this.#stored.keys(), ...this.#paths()]);
    const pieces = [...paths].map((path) => this.#changeTo(path)).filter(Boolean);
    const caches = pieces.filter(({ path }) => CACHE.test(path));
    const others = pieces.filter((piece) => !caches.includes(piece));
    if (others.length) await store(others);
    if (caches.length) await store(caches).catch(() => {});
    for (const { path, bytes } of pieces) {
      if (bytes) this.#note(path);
      else this.#stored.delete(path);
    }
  }

  *#paths(folder = this.#root) {
    for (const name of this.#fs.readdir(folder).filter((one) => one !== "." && one !== "..")) {
      const path = `${folder}/${name}`;
      if (this.#fs.isDir(this.#fs.stat(path).mode)) yield* this.#paths(path);
      else if (!name.endsWith(".lock")) yield path;
    }
  }

  #note(path) {
    const { ino, size, mtime } = this.#fs.stat(path);
    this.#stored.set(path, { ino, size, time: Number(mtime), tail: this.#tail(path, size) });
  }

  #changeTo(path) {
    if (!this.#fs.analyzePath(path).exists) return { path, offset: 0 };
    const [{ ino, size, mtime }, was] = [this.#fs.stat(path), this.#stored.get(path)];
    const [time, isTheSameFile] = [Number(mtime), was?.ino === ino];
    if (isTheSameFile && size === was.size && time === was.time) return null;
    const isLonger = isTheSameFile && path.endsWith(".dhlog") && size > was.size;
    const offset = isLonger && this.#tail(path, was.size) === was.tail ? was.size : 0;
    return { path, offset, bytes: this.#read(path, offset, size), time };
  }

  #tail(path, end) {
    return this.#read(path, Math.max(end - TAIL_BYTES, 0), end).join();
  }

  #read(path, start, end) {
    const [file, bytes] = [this.#fs.open(path, "r"), new Uint8Array(end - start)];
    this.#fs.read(file, bytes, 0, bytes.length, start);
    this.#fs.close(file);
    return bytes;
  }
}
