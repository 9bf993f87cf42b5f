"""The site's own settings, with a throwaway data folder and a quicker start for each test."""

# ruff: noqa: F405

import atexit
import os
import shutil
import tempfile

os.environ["SICKBAY_DATA"] = tempfile.mkdtemp(prefix="sickbay-tests-")
atexit.register(shutil.rmtree, os.environ["SICKBAY_DATA"], ignore_errors=True)

from campaign.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Otherwise every new test client would index every static file.
WHITENOISE_AUTOREFRESH = True

if "sqlite" in database["ENGINE"]:
    # In memory, a test's write fails at once if a live server is answering a poll. A file waits.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_FOLDER / "test.sqlite3")}
    # The site's own checkpoint would wait for the transaction that a test runs in.
    MIDDLEWARE.remove("campaign.hosting.wal.checkpoints")
    database["OPTIONS"]["init_command"] += "; PRAGMA wal_autocheckpoint=1000"
