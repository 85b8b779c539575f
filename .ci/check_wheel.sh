#!/usr/bin/env bash
# Build the wheel, and run the demo from it: outside the checkout, and offline now that the models are cached.
set -euo pipefail
python="$PWD/.venv/bin/python"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/source"
cp -r setup.py settings.ini README.md LICENSE speechnb nbs "$scratch/source"
cd "$scratch"
"$python" -m pip wheel --quiet --no-deps ./source
"$python" -m pip install --quiet --no-deps --target site speechnb-*.whl
export PYTHONPATH="$scratch/site" HF_HUB_OFFLINE=1
"$python" -c 'import speechnb, sys; sys.exit("/site/speechnb/" not in speechnb.__file__)'
site/bin/speechnb demo | tee printed
grep -q "leisure to consider" printed
test -s speechnb-demo/index.html
site/bin/speechnb lab --no-launch notebooks
test -s notebooks/tour.ipynb
test -s notebooks/guides/04_voice.ipynb
