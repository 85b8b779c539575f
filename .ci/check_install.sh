#!/usr/bin/env bash
# Use speechnb as its users get it: installed in a new environment with no test tools, outside the
# checkout. First from the wheel; then from a git URL, and offline now that the models are cached.
set -euo pipefail
checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/source"
cp -r setup.py settings.ini README.md LICENSE speechnb nbs "$scratch/source"
cd "$scratch"
git -C source init --quiet
git -C source add .
git -C source -c user.name=check -c user.email=check@localhost commit --quiet --message "The files to install"
"$checkout/.venv/bin/python" -m venv plain
export PATH="$scratch/plain/bin:$PATH"

use() {
    speechnb demo --out "demo-$1" | tee printed
    grep -q "leisure to consider" printed
    test -s "demo-$1/index.html"
    speechnb lab --no-launch "notebooks-$1"
    test -s "notebooks-$1/01_masks.ipynb"
    test -s "notebooks-$1"/asr/*_model.ipynb
}

pip wheel --quiet --no-deps ./source
python -m zipfile --list speechnb-*.whl >contents
grep -q "notebooks/tour.ipynb" contents
grep -q "web/timeline.js" contents
if grep -E "/(testing|benchmarks|fixtures|golden)/" contents; then
    echo "The wheel holds these test or benchmark helpers." >&2
    exit 1
fi
pip install --quiet --no-compile speechnb-*.whl
use wheel
printf '%s\n' notebooks-wheel/tour.ipynb notebooks-wheel/guides/0[1-9]*.ipynb |
    OMP_NUM_THREADS=1 xargs -P 2 -n 1 jupyter execute --Application.log_level=ERROR
"$checkout/.venv/bin/python" "$checkout/.ci/check_timeline.py"
"$checkout/.venv/bin/python" "$checkout/.ci/check_explorers.py" --python "$scratch/plain/bin/python"

pip install --quiet --no-deps --force-reinstall "git+file://$scratch/source"
HF_HUB_OFFLINE=1 use git
