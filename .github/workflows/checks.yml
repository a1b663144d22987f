name: Checks

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - if: runner.os == 'Linux'
        run: bash .ci/run
      - if: runner.os != 'Linux'
        run: python installer/start.py --test
      - run: python installer/start.py --test tests/installer/check_installed_package.py

  build-setup:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: sudo apt-get update && sudo apt-get install -y nsis
      - run: python3 installer/windows/build.py
      - uses: actions/upload-artifact@v4
        with:
          name: setup
          path: dist/*-setup.exe

  try-setup:
    needs: build-setup
    runs-on: windows-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: setup
      - name: Install, run the main job, uninstall
        run: |
          $folder = "$env:LOCALAPPDATA\Programs\PCA Studio"
          Start-Process (Get-Item *-setup.exe) /S -Wait
          & "$folder\runtime\python.exe" tests\installer\main_job.py "$env:RUNNER_TEMP\main job"
          if ($LASTEXITCODE) { exit 1 }
          Start-Process "$folder\Uninstall PCA Studio.exe" /S -Wait
          if (Test-Path "$folder\runtime") { exit 1 }
