#!/usr/bin/env bash
# Builds the wheel, installs it away from the checkout in the folder given, and uses it as an operator would.
set -euo pipefail
checkout=$PWD
.venv/bin/python -m build --wheel --outdir "$1/dist" . >/dev/null
cd "$1"
python3 -m venv installed
installed/bin/pip install --quiet --disable-pip-version-check dist/*.whl
export ARMYBUILDER_DATA_DIR="$PWD/installed-data"

echo '{"format": "armybuilder-list", "version": 1, "ruleset": "gev", "units": [{"unit": "gev"}]}' >list.json
installed/bin/armybuilder check_list list.json >report.txt
grep '^Legal' report.txt
installed/bin/armybuilder export_sheet vehicles.xlsx
installed/bin/armybuilder rate_sheet vehicles.xlsx --json >rated.json
grep -q 'M4 Sherman' rated.json

installed/bin/armybuilder serve --port 0 >serve.log &
server=$!
trap 'kill $server' EXIT
for _ in $(seq 120); do
  address=$(grep -om1 'http://[0-9.:]*' serve.log) && break
  sleep 0.5
done
"$checkout/.venv/bin/python" - "$address" <<'PYTHON'
import re
import sys
from urllib.request import ProxyHandler, build_opener

get = build_opener(ProxyHandler({})).open
home = get(sys.argv[1]).read().decode()
assert "New Ogre/G.E.V. list" in home
paths = re.findall(r'"(/static/[^"]+|/games/[^"/]+/)"', home)
assert any(re.search(r"every-page\.[0-9a-f]{12}\.css", path) for path in paths)
for path in ["/healthz", "/offline-worker.js", *paths]:
    get(sys.argv[1] + path).read()
print(f"The installed site answered {len(paths) + 3} requests.")
PYTHON
