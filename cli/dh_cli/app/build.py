"""`make app`: writes the static site. It needs Node.js, and Pyodide in ./node_modules."""

import json
import re
import shutil
import subprocess
import sys
from base64 import b64encode
from collections.abc import Iterator
from hashlib import sha256
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from PIL import Image, ImageDraw

import dh_events
import dh_projections
from dh_cli.app.engine import COMPILED_TEMPLATES
from dh_cli.pages.template_engine import Templates
from dh_cli.web.screen_templates import TEMPLATES

_HERE = Path(__file__).parent
_PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip")
# What the screens import, and what those import in turn. Each runs without its compiled parts.
_LIBRARIES = (
    *("anyio", "attrs", "cattrs", "jinja2", "markupsafe", "msgpack", "platformdirs", "pypdf", "pyyaml"),
    *("rapidfuzz", "segno", "starlette", "typing_extensions", "webvtt-py"),
)
_NOT_IN_A_BROWSER = re.compile(
    r"__pycache__|\.(so|pyd|pyi|c|h|pxd|pyx)$|^\.\.|\.libs/|^dh_events/speech/(corpus|training)/"
    r"|^dh_cli/(commands|terminal|discord_bot|(app|web)/(static|templates))/"
)
_NIGHT, _HOPE, _FEAR = "#1b1730", "#f0c04a", "#9d78ec"


def build(site: Path, pyodide: Path) -> None:
    """Replaces the folder `site` with the app."""
    shutil.rmtree(site, ignore_errors=True)
    shutil.copytree(_HERE.parent / "web/static", site / "static")
    shutil.copytree(_HERE / "static", site / "app")
    (site / "python").mkdir()
    for name in _PYODIDE:
        shutil.copy(pyodide / name, site / "python")
    with ZipFile(site / "python/packages.zip", "w") as archive:
        for name, path in sorted(_python_files()):
            if not _NOT_IN_A_BROWSER.search(name):
                archive.write(path, name)
        for name, source in _compiled_templates():
            archive.writestr(name, source)
    subprocess.run(["node", _HERE / "precompile.js", site / "python"], check=True)
    for side in (192, 512):
        _icon(side).save(site / f"app/icon-{side}.png")
    modules = sorted(path.relative_to(site).as_posix() for path in site.glob("static/js/*.js"))
    page = Templates("dh_cli.app", "dh_cli.web", "dh_cli.pages")
    page.environment.filters.update(TEMPLATES.environment.filters)
    (site / "index.html").write_text(page.fill("index", is_overlay=False, modules=modules), encoding="utf-8")
    _write_the_service_worker(site)


def _python_files() -> Iterator[tuple[str, Path]]:
    for package in (Path(dh_events.__file__).parent, Path(dh_projections.__file__).parent, _HERE.parent):
        found = (path for path in package.rglob("*") if path.is_file())
        yield from ((path.relative_to(package.parent).as_posix(), path) for path in found)
    for library in _LIBRARIES:
        # Of what describes a library, only its licences go along.
        for file in distribution(library).files or ():
            if ".dist-info" not in str(file) or "licen" in str(file).lower():
                yield file.as_posix(), Path(file.locate())


def _compiled_templates() -> Iterator[tuple[str, str]]:
    """Compiling them in the browser would take a fifth of each start."""
    with TemporaryDirectory() as folder:
        TEMPLATES.environment.compile_templates(folder, zip=None, ignore_errors=False)
        for path in sorted(Path(folder).iterdir()):
            yield f"{COMPILED_TEMPLATES}/{path.name}", path.read_text(encoding="utf-8")


def _icon(side: int) -> Image.Image:
    """A diamond, half Hope and half Fear. It is drawn large and then shrunk, which smooths its edges."""
    icon = Image.new("RGB", (2048, 2048), _NIGHT)
    for tip, colour in ((384, _HOPE), (1664, _FEAR)):
        ImageDraw.Draw(icon).polygon([(1024, 384), (tip, 1024), (1024, 1664)], colour)
    return icon.resize((side, side), Image.Resampling.LANCZOS)


def _write_the_service_worker(site: Path) -> None:
    """It lists each file with its digest, so any change makes a new version, and no half-uploaded one is installed."""
    script = site / "app/service_worker.js"
    paths = sorted(path for path in site.rglob("*") if path.is_file() and path != script)
    digests = {path.relative_to(site).as_posix(): _digest(path) for path in paths}
    version = sha256(f"{digests} {script.read_bytes()!r}".encode()).hexdigest()[:16]
    edition = json.dumps({"version": version, "files": digests}, indent=2)
    text = script.read_text(encoding="utf-8").replace('{ version: "", files: {} }', edition)
    (site / script.name).write_text(text, encoding="utf-8")
    script.unlink()


def _digest(path: Path) -> str:
    return b64encode(sha256(path.read_bytes()).digest()).decode()


if __name__ == "__main__":
    build(Path(sys.argv[1]), Path("node_modules/pyodide"))
    print(f"Wrote {sys.argv[1]}. To try it: python3 -m http.server --directory {sys.argv[1]}")
