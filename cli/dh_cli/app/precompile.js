// Turns the sources in both archives into the browser's own Python's bytecode, so that no visit has to compile them.
const { readFileSync, writeFileSync } = require("node:fs");
const { resolve } = require("node:path");
const { pathToFileURL } = require("node:url");

const COMPILE = `
import marshal, zipfile
from importlib.util import MAGIC_NUMBER

with zipfile.ZipFile("/tmp/in.zip") as sources, zipfile.ZipFile("/tmp/out.zip", "w", zipfile.ZIP_DEFLATED) as out:
    for name in sources.namelist():
        data = sources.read(name)
        # anyio reads these two files of its own to put off its imports, some of which a browser lacks.
        if name.endswith(".py") and name not in ("anyio/__init__.py", "anyio/abc/__init__.py"):
            code = compile(data, name, "exec", dont_inherit=True)
            name, data = name + "c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
        out.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
`;

async function precompile(folder) {
  const { loadPyodide } = await import(pathToFileURL(resolve(folder, "pyodide.mjs")));
  const python = await loadPyodide();
  for (const archive of ["python_stdlib.zip", "packages.zip"].map((name) => resolve(folder, name))) {
    python.FS.writeFile("/tmp/in.zip", new Uint8Array(readFileSync(archive)));
    python.runPython(COMPILE);
    writeFileSync(archive, python.FS.readFile("/tmp/out.zip"));
  }
}

precompile(process.argv[2]);
