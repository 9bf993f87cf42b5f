"""The real `sickbay` command, in a process of its own, on a data folder of its own."""

import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

MANAGE = [sys.executable, str(Path(__file__).parents[3] / "manage.py")]
HOSTS_OWN = ("SICKBAY_", "DATABASE_URL", "DJANGO_")


def visitor():
    return build_opener(ProxyHandler({}), HTTPCookieProcessor())


def dump(path):
    with closing(sqlite3.connect(path)) as database:
        return list(database.iterdump())


def query(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()


@dataclass
class Running:
    process: subprocess.Popen
    printed: str

    @property
    def address(self):
        return re.search(r"running at (\S+)/", self.printed)[1]

    @property
    def link(self):
        return re.search(r"works once:\s+(\S+)", self.printed)[1]

    def signed_in(self):
        browser = visitor()
        browser.open(self.link).close()
        return browser

    def read_until(self, words):
        while words not in self.printed:
            line = self.process.stdout.readline()
            assert line, f"start ended before it said {words!r}:\n{self.printed}"
            self.printed += line


class Installation:
    def __init__(self, data):
        self.data = data
        self.database = data / "sickbay.sqlite3"
        self.env = {k: v for k, v in os.environ.items() if not k.startswith(HOSTS_OWN)}
        self.env |= {"SICKBAY_DATA": str(data), "PYTHONUTF8": "1"}

    def _launch(self, *args):
        return subprocess.Popen(
            [*MANAGE, *map(str, args)],
            env=self.env,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )

    def run(self, *args, fails=False, patience=300):
        with self._launch(*args) as process:
            try:
                printed, _ = process.communicate(timeout=patience)
            finally:
                process.kill()
        assert bool(process.returncode) == fails, printed
        assert "Traceback" not in printed
        return printed

    @contextmanager
    def start(self, *args, browser=False):
        quiet = [] if browser else ["--no-browser"]
        with self._launch("start", "--port", 0, *quiet, *args) as process:
            try:
                running = Running(process, "")
                running.read_until("Ctrl-C stops the site")
                yield running
            finally:
                process.kill()

    def sql(self, statement):
        return query(self.database, statement)

    def backups(self, kind):
        return sorted(self.data.glob(f"backups/sickbay-*-{kind}.sqlite3"))
