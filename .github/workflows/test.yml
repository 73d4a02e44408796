name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  linux:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      # The sanitizers can fail to start when addresses have more random bits than this.
      - run: sudo sysctl vm.mmap_rnd_bits=28
      - run: make test
      - run: make test-install package

  macos:
    runs-on: macos-15
    timeout-minutes: 60
    env:
      DEPS: none
    steps:
      - uses: actions/checkout@v5
      - run: brew install abseil boost cmake google-benchmark googletest highway ninja nlohmann-json
      - name: Install the Python modules
        run: |
          python3 -m venv "$RUNNER_TEMP/python"
          "$RUNNER_TEMP/python/bin/pip" install jinja2 matplotlib pytest pytest-xdist rich scipy
          echo "$RUNNER_TEMP/python/bin" >> "$GITHUB_PATH"
      - run: make test
      - run: make test-install package

  lint:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      # The runner has conda, but not on its PATH.
      - run: CONDA_EXE="$CONDA/bin/conda" make lint

  docker:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: docker build -t strbench .
      - name: Run the smoke profile into a mounted folder
        run: |
          mkdir -p results
          docker run --rm --user "$(id -u):$(id -g)" -v "$PWD/results:/strbench/results" \
            strbench PROFILE=smoke OUT=results/smoke
          test -s results/smoke/report.html
