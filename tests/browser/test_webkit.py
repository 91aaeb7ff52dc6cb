"""The main story in WebKit, which is what iPhones run. Debian's webkit2gtk-driver drives it, on a virtual screen."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException, WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait


@pytest.fixture
def display():
    if not (shutil.which("Xvfb") and shutil.which("WebKitWebDriver")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Install webkit2gtk-driver and xvfb.")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as screen:
        yield f":{screen.stdout.readline().strip()}"
        screen.terminate()


@pytest.fixture
def webkit(display):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    environment = {**os.environ, "DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=environment)
    driver = webdriver.WebKitGTK(options=options, service=service)
    # The window has a least width of about 450 px, which still gets the phone's layout.
    driver.set_window_size(390, 890)
    driver.implicitly_wait(30)
    yield driver
    driver.quit()


def tap(driver, selector, times=1):
    """The control is found once, so that an answer which replaced it would fail the next tap."""
    control = driver.find_element(By.CSS_SELECTOR, selector)
    driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", control)
    for _ in range(times):
        control.click()


def follow(driver, selector):
    """Tap what leads to another page, and wait for that page's scripts."""
    address = driver.current_url
    tap(driver, selector)
    # The driver cannot answer while one page gives way to the next.
    wait = WebDriverWait(driver, 30, poll_frequency=0.1, ignored_exceptions=[WebDriverException])
    has_loaded = "return location.href !== arguments[0] && document.readyState === 'complete'"
    wait.until(lambda _: driver.execute_script(has_loaded, address))


def named(name):
    return f'[aria-label="{name}"]'


def text_of(driver, selector):
    return driver.find_element(By.CSS_SELECTOR, selector).get_property("innerText")


def expect_text(driver, selector, text):
    wait = WebDriverWait(driver, 30, poll_frequency=0.1, ignored_exceptions=[StaleElementReferenceException])
    wait.until(lambda _: text in text_of(driver, selector), f"{selector} lacks {text}")


def test_a_guest_builds_the_posted_defence_takes_back_a_removal_and_finds_the_list_again(webkit, site):
    webkit.get(site.url)
    follow(webkit, named("New Ogre/G.E.V. list"))
    expect_text(webkit, "[role=status]", "Not legal")
    assert webkit.find_element(By.ID, "tab-units").is_displayed()
    webkit.find_element(By.ID, "list-name").send_keys("River crossing")
    tap(webkit, "#allowance")
    for name, number in (("Heavy Tank", 4), ("Missile Tank", 3), ("GEV", 6)):
        tap(webkit, named(f"Add {name}"), number)
    expect_text(webkit, ".meters", "13 of 12")
    tap(webkit, named("Take away one GEV"))
    expect_text(webkit, ".meters", "112")
    expect_text(webkit, "[role=status]", "Legal")

    tap(webkit, "#tab-force")
    tap(webkit, named("One fewer Missile Tank"), 3)
    expect_text(webkit, ".meters", "9 of 12")
    tap(webkit, named("Undo removing Missile Tank"))
    expect_text(webkit, "#said", "Brought back Missile Tank")
    tap(webkit, "#force a[data-open]")
    tap(webkit, ".panel button[value$='heavy_weapon=mortar']")
    expect_text(webkit, ".meters", "2 of 10")
    assert webkit.execute_script("return document.documentElement.scrollWidth <= innerWidth")

    follow(webkit, ".brand")
    expect_text(webkit, ".recent", "River crossing")
    follow(webkit, ".recent a")
    expect_text(webkit, ".meters", "10 of 12")
