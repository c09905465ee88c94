"""Pages on other origins, and the table's screen with no background."""

import pytest
from playwright.sync_api import expect

from tests.browser.app import WebHost
from tests.support import dhlog

PAGE = """<!doctype html><p id="fear">waiting</p><script type="module">
const [server, token] = JSON.parse(decodeURIComponent(location.hash.slice(1)));
import(`${server}/api/v1/follow.js`)
  .then(({ follow }) => follow(token, ({ state }) => state && (fear.textContent = `Fear ${state.fear}`)))
  .catch((error) => (fear.textContent = `refused: ${error.message}`));
</script>"""
FETCH = """([url, token, line]) => fetch(url, {
  method: line ? "POST" : "GET", body: line && JSON.stringify({ line }),
  headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
}).then((answer) => answer.status, () => "refused")"""


@pytest.fixture
def sites(tmp_path):
    """The addresses of two other sites, which serve the same page."""
    (tmp_path / "site").mkdir()
    (tmp_path / "site/index.html").write_text(PAGE)
    hosts = [WebHost(tmp_path / "site") for _ in range(2)]
    yield [host.url.rstrip("/") for host in hosts]
    for host in hosts:
        host.stop()


def test_a_page_follows_the_stream_from_an_allowed_origin_and_from_no_other(table, serve, visit, sites):
    server = serve("--log", table.path, "--verbose", flags=["--allow-origin", f"{sites[0]}/"])
    allowed, other = (visit(f'{site}/#["{server.url}","{server.table}"]') for site in sites)
    expect(allowed.locator("#fear")).to_have_text("Fear 4")

    table.play("gain 2 fear")

    expect(allowed.locator("#fear")).to_have_text("Fear 6")
    expect(other.locator("#fear")).to_contain_text("refused")
    for path, line in (("/api/v1/events", None), ("/api/v1/lines", "gain 1 fear")):
        assert other.evaluate(FETCH, [server.url + path, server.gm, line]) == "refused"
    assert allowed.evaluate(FETCH, [f"{server.url}/api/v1/lines", server.gm, "spend 9 fear"]) == 409
    assert allowed.evaluate(FETCH, [f"{server.url}/ui/screen", server.gm, None]) == "refused"
    assert not any(server.table in url for url in allowed.requests if url.startswith(server.url))

    dhlog("revoke", "table", log=table.path)
    expect(allowed.locator("#fear")).to_contain_text("needs a seat's token")
    assert (table.fear, server.table in server.stop()) == (6, False)


def test_no_origin_is_allowed_unless_it_is_named(server, visit, sites):
    expect(visit(f'{sites[0]}/#["{server.url}","{server.table}"]').locator("#fear")).to_contain_text("refused")
    assert "not a site's origin" in dhlog("serve", "--allow-origin", "*").stderr


def test_the_overlay_is_transparent_and_keeps_secrets_with_any_token(table, server, visit):
    table.play("foe add Assassin secret")

    page = visit(f"{server.url}/overlay#{server.gm}", size=(1920, 1080))
    table.play("gain 1 fear")

    expect(page.locator('[data-field="fear"]')).to_have_text("5")
    assert "Assassin" not in page.content()
    backgrounds = "[document.documentElement, document.body].map((one) => getComputedStyle(one).backgroundColor)"
    assert page.evaluate(backgrounds) == ["rgba(0, 0, 0, 0)"] * 2
