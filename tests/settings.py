"""The site's settings, with a data folder of the tests' own."""

import atexit
import os
import shutil
import tempfile

# A developer's own hosts, mail or limits must not reach the tests.
for _name in [name for name in os.environ if name.startswith("ARMYBUILDER_") and name != "ARMYBUILDER_CHROMIUM"]:
    del os.environ[_name]
os.environ["ARMYBUILDER_DATA_DIR"] = _folder = tempfile.mkdtemp(prefix="armybuilder-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)

from armybuilder.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
