"""The main paths in Firefox and in WebKit, through Selenium. Each is skipped where it is not installed."""

import os
import shutil
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from dh_projections import replay
from tests.browser.screens import lines_of
from tests.support import CAST, dhlog


def firefox():
    binary, driver = shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")
    if not (binary and driver):
        pytest.skip("Firefox and geckodriver are not on PATH")
    options = webdriver.FirefoxOptions()
    options.binary_location = binary
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(driver))


def webkit():
    binary, driver = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None), shutil.which("WebKitWebDriver")
    if not (binary and driver and os.environ.get("DISPLAY")):
        pytest.skip("WebKitWebDriver is not on PATH, or there is no display")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(binary)
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(driver))


@pytest.fixture(scope="module", params=[firefox, webkit])
def driver(request):
    with request.param() as started:
        started.set_window_size(1366, 900)
        yield started


def until(driver, condition, seconds=20):
    return WebDriverWait(driver, seconds, 0.1, [WebDriverException]).until(lambda _: condition())


def tap(driver, *names):
    for name in names:
        named = f'[@aria-label="{name}" or normalize-space()="{name}"]'
        path = f"(//dialog[@open]//button{named} | //dialog[@open]//input{named} | //*[@id='screen']//button{named})"
        until(driver, lambda path=path: driver.find_elements(By.XPATH, path)[-1:] and click(driver, path))
        until(driver, lambda: driver.execute_script("return !document.querySelector('[data-busy]')"))


def click(driver, path):
    driver.find_elements(By.XPATH, path)[-1].click()
    return True


def text(driver, selector):
    return driver.find_element(By.CSS_SELECTOR, selector).get_attribute("textContent")


def test_an_attack_a_sentence_and_a_correction(table, server, driver):
    driver.get(f"{server.url}/#{server.gm}")

    tap(driver, "Roll for Isra", "Warden", "15 with Fear", "8", "Sheet of Odo", "Odo Stress 2", "Close")
    driver.find_element(By.NAME, "line").send_keys("the Warden hits Odo for 9", Keys.ENTER)
    tap(driver, "Armor for Odo", "Fix this: #5", "It was with Hope", "Apply")
    until(driver, lambda: text(driver, '[data-field="fear"]') == "3")

    assert lines_of(table.campaign, 4) == [
        "attack Isra Warden 15 fear",
        "damage Warden on 5 8",
        "mark Odo 2 stress",
        "attack Warden Odo hit damage 9",
        "armor Odo on 8",
        "amend 5 hope",
    ]


def test_a_tap_outlasts_a_reload_while_its_answer_is_lost(table, server, driver):
    driver.get(f"{server.url}/#{server.token_for('Odo')}")
    until(driver, lambda: text(driver, '[data-field="fear"]') == "4")

    driver.execute_script("const real = fetch; window.fetch = (...all) => real(...all).then(() => Promise.reject())")
    click(driver, "//button[@aria-label='Odo Stress 1']")
    until(driver, lambda: "will count once" in text(driver, "#dock .outbox"))
    driver.refresh()
    until(driver, lambda: "#5" in text(driver, "#receipt"))

    assert lines_of(table.campaign, 4) == ["mark Odo 1 stress"]


def test_the_replay_steps_and_scrubs(bell, driver):
    path = bell.path.with_name("replay.html")
    dhlog("replay", "all", "--html", path, log=bell.path)
    driver.get(path.as_uri())

    driver.find_element(By.TAG_NAME, "body").send_keys(Keys.ARROW_RIGHT * 30, Keys.ARROW_LEFT * 30, Keys.END)

    assert until(driver, lambda: text(driver, "#beat .number") == f"#{replay(bell, 'all').beats[-1].number}")


def test_the_app_starts_plays_and_keeps_its_log_with_no_host(app, driver):
    driver.get(app.address)
    until(driver, lambda: driver.find_element(By.NAME, "story"), seconds=90).send_keys("The Weir", Keys.ENTER)
    for number, line in enumerate(CAST, 1):
        until(driver, lambda: driver.find_element(By.NAME, "line").is_displayed())
        driver.find_element(By.NAME, "line").send_keys(line, Keys.ENTER)
        until(driver, lambda number=number: f"#{number}" in text(driver, ".step"))
    tap(driver, "Roll for Isra", "Warden", "15 with Fear", "8", "Fix this: #5", "It was with Hope", "Apply")
    until(driver, lambda: driver.execute_script("return Boolean(navigator.serviceWorker.controller)"))

    app.stop()
    # Firefox's driver would refresh past the service worker.
    driver.execute_script("document.body.replaceChildren(); setTimeout(() => location.reload())")

    assert until(driver, lambda: text(driver, '[data-field="1.0.hope"]'), seconds=90) == "3"
