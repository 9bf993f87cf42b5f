"""Lesson 1 in a real browser, served by `sickbay notebooks` itself."""

import os
import re
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

PATIENCE = 120
LESSON = "1-one-hit-under-rotation.ipynb"
ADDRESS = re.compile(r"http://127\.0\.0\.1:([0-9]+)\S+token=\w+\n")


def listens(port):
    """JupyterLab prints its address a moment before it does."""
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", int(port))) == 0


@contextmanager
def notebooks(folder, *options):
    """Yields the address that the command prints."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    command = [sys.executable, "manage.py", "notebooks", folder / "lessons", f"--port={port}"]
    # Jupyter would otherwise read and write the settings of whoever runs the tests.
    homes = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    environment = os.environ | dict.fromkeys(homes, str(folder / "home"))
    log = folder / "log"
    with log.open("w") as output:
        server = subprocess.Popen(
            [*command, "--no-browser", *options], env=environment, stdout=output, stderr=output
        )
    try:
        deadline = time.monotonic() + PATIENCE
        while not (found := ADDRESS.search(log.read_text("utf-8"))) or not listens(found[1]):
            assert server.poll() is None and time.monotonic() < deadline, log.read_text("utf-8")
            time.sleep(0.2)
        yield found[0].strip()
    finally:
        server.terminate()
        server.wait(PATIENCE)


@pytest.fixture
def page(browser):
    """Fails the test if the page asks for anything beyond this machine."""
    page = browser.new_page(viewport={"width": 1200, "height": 1000})
    page.set_default_timeout(PATIENCE * 1000)
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    yield page
    page.close()
    assert [url for url in asked if not url.startswith(("http://127.0.0.1:", "blob:"))] == []


def see(place, words):
    """Waits as long as the page does, since a kernel is slower than `expect` allows for."""
    place.get_by_text(words).first.wait_for()


def test_lesson_1_as_an_app(page, tmp_path):
    with notebooks(tmp_path, "--app") as address:
        page.goto(address)
        page.get_by_role("link", name="1 one hit under rotation").click()
        lesson = page.locator(".sickbay").first
        see(lesson, "Step 1 of 6")
        assert not re.search("import|JupyterLab", page.locator("body").inner_text())

        for step in (2, 3):
            lesson.get_by_role("button", name="Next").click()
            see(lesson, f"Step {step} of 6")
        expect(lesson.get_by_label("4, tied")).to_have_count(2)
        lesson.get_by_role("button", name="Lose 4 from DEX").click()
        see(lesson, "Step 4 of 6")
        lesson.get_by_role("button", name="Result").click()
        see(lesson, "DEX takes 4, from 7 to 3.")
        see(lesson, "7 → 3")
        lesson.get_by_role("button", name="Back").click()
        see(lesson, "Step 5 of 6")

        lesson.get_by_label("Dice, as typed").fill("2 4 7 4")
        lesson.get_by_label("Dice, as typed").press("Enter")
        see(lesson.get_by_role("alert"), "Each die must be a whole number from 1 to 6, not 7.")

        exercise = page.locator(".sickbay").nth(3)
        exercise.get_by_label("END afterwards").fill("2")
        exercise.get_by_role("button", name="Check my prediction").click()
        see(exercise, "Right: the answer is 2.")

        exercise.get_by_label("END afterwards").fill("3")
        exercise.get_by_label("END afterwards").press("Enter")
        see(exercise, "Not quite: the answer is 2.")

        page.get_by_role("link", name="Lesson 2").click()
        see(page, "3D rolls 2, 4 and 3.")
        page.get_by_role("link", name="All the lessons").click()
        see(page, "Start with the first.")


def test_lesson_1_in_jupyterlab(page, tmp_path):
    with notebooks(tmp_path, "--allow-root") as address:
        page.goto(address.replace("/lab?", f"/lab/tree/{LESSON}?"))
        see(page, "| Idle")
        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.get_by_text("Run All Cells", exact=True).click()
        lesson = page.locator(".sickbay").first
        lesson.get_by_role("button", name="Next").click()
        see(lesson, "The dice are dealt in order")

        # To JupyterLab, M makes a cell Markdown, D D deletes it, and an arrow leaves it.
        armour = lesson.get_by_label("Armour", exact=True)
        armour.press("m")
        expect(armour).to_have_value("Mesh")
        armour.press("ArrowUp")
        expect(armour).to_have_value("Jack")
        lesson.get_by_role("button", name="Roll").focus()
        page.keyboard.type("dd")
        lesson.get_by_role("button", name="Next").click()
        see(lesson, "Step 2 of")
