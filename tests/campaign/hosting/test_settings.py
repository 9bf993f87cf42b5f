import runpy
import sys
from pathlib import Path

import pytest
from django.core.exceptions import ImproperlyConfigured

from campaign import data_folder


@pytest.fixture
def read(monkeypatch):
    def settings_with(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        return runpy.run_path(str(Path(data_folder.__file__).with_name("settings.py")))

    return settings_with


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SICKBAY_VISITOR_RATE", "600"),
        ("SICKBAY_VISITOR_RATE", "lots/minute"),
        ("SICKBAY_VISITOR_RATE", "10/month"),
        ("SICKBAY_BACKUPS_KEPT", "thirty"),
        ("SICKBAY_HTTPS", "ture"),
        ("SICKBAY_DEBUG", "maybe"),
        ("SICKBAY_HOSTS", "https://sickbay.example.org/"),
        ("DATABASE_URL", "postgress://sickbay:hunter2@127.0.0.1/sickbay"),
        ("DATABASE_URL", "postgres://sickbay:hunter2@127.0.0.1:port/sickbay"),
    ],
)
def test_a_bad_setting_is_named(read, name, value):
    with pytest.raises(ImproperlyConfigured, match=f"{name} must be") as error:
        read(**{name: value})
    assert "hunter2" not in str(error.value)


def test_a_bad_setting_stops_start(new_site):
    new_site.env["SICKBAY_VISITOR_RATE"] = "fast"
    assert "such as 600/minute" in new_site.run("start", "--no-browser", "--port", 0, fails=True)


def test_settings_are_read_as_people_type_them(read):
    found = read(SICKBAY_HOSTS="a.test, B.test:8443,", SICKBAY_BACKUPS_KEPT="", SICKBAY_DEBUG="On ")
    assert found["ALLOWED_HOSTS"][2:] == ["a.test", "b.test"]
    assert (found["BACKUPS_KEPT"], found["DEBUG"]) == (30, True)


def test_two_sites_share_no_cookie_even_if_one_is_a_copy(read, tmp_path):
    for name in "ab":
        (tmp_path / name).mkdir()
        (tmp_path / name / "secret_key").write_text("the same")
    a, b, again = (read(SICKBAY_DATA=str(tmp_path / name)) for name in "aba")
    for name in ("SESSION_COOKIE_NAME", "CSRF_COOKIE_NAME"):
        assert again[name] == a[name] != b[name]


def test_a_name_outside_the_code_page_is_printed_to_a_pipe(site):
    site.env |= {"PYTHONUTF8": "0", "PYTHONIOENCODING": "cp1252"}
    site.run("createsuperuser", "--no-input", "--username", "Łucja", "--email", "l@example.org")
    (site.data / "address").write_text("http://127.0.0.1:1")
    assert "Łucja" in site.run("signin", "Łucja")


STORE = "PythonSoftwareFoundation.Python.3.11_qbz5n2kfra8p0"
PACKAGED = f"Local/Packages/{STORE}/LocalCache/Local/sickbay"


@pytest.mark.parametrize(
    ("python", "files", "expected"),
    [
        (STORE, [], "sickbay-data"),
        ("Python311", [], "Local/sickbay"),
        (STORE, ["Local/sickbay/sickbay.sqlite3"], "Local/sickbay"),
        ("Python311", ["sickbay-data/sickbay.sqlite3"], "sickbay-data"),
        ("Python311", [f"{PACKAGED}/sickbay.sqlite3", "Local/sickbay/secret_key"], PACKAGED),
    ],
)
def test_windows_finds_an_old_site_and_keeps_a_new_one_out_of_the_stores_package(
    monkeypatch, tmp_path, python, files, expected
):
    for file in files:
        (tmp_path / file).parent.mkdir(parents=True)
        (tmp_path / file).touch()
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        windows.setattr(sys, "base_prefix", f"C:/Program Files/{python}")
        windows.setattr(Path, "home", lambda: tmp_path)
        windows.setattr("platformdirs.user_data_dir", lambda *_: tmp_path / "Local/sickbay")
        assert data_folder.usual() == tmp_path / expected
