import atexit
import os
import shutil
import tempfile

os.environ["TABLETWIN_DATA_DIR"] = tempfile.mkdtemp(prefix="tabletwin-tests-")
os.environ["DATABASE_URL"] = os.environ.get("TABLETWIN_TEST_DATABASE_URL", "")
os.environ["REDIS_URL"] = os.environ["EMAIL_URL"] = ""
atexit.register(shutil.rmtree, os.environ["TABLETWIN_DATA_DIR"], ignore_errors=True)

from tabletwin.settings import *  # noqa: F403, E402
from tabletwin.settings import DATA_DIR, DATABASES, STORAGES  # noqa: E402

# A file, because the socket tests reach the database from several threads.
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
