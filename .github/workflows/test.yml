name: Test
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: actions/cache@v4
        with:
          path: ~/.cache/huggingface
          key: models-${{ hashFiles('settings.ini') }}
      - run: make test
      - run: make lint
      - run: .venv/bin/python .ci/export.py --check
      - run: .venv/bin/python .ci/check_guards.py
      - run: .venv/bin/playwright install --with-deps chromium
      - run: bash .ci/check_install.sh
      - uses: quarto-dev/quarto-actions/setup@v2
      - run: make docs
