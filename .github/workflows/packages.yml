# Builds the sdist and the wheels, and runs all the tests on each as it is installed.
name: Packages

on: workflow_call

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  sdist:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out dist
      - name: Test the sdist
        run: |
          sdists=(dist/*.tar.gz)
          python -m pip install "${sdists[0]}[test]"
          python -m pytest
      - uses: actions/upload-artifact@v7
        with:
          name: sdist
          path: dist

  # One wheel serves Python 3.11 and every later one.
  wheel:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, macos-15-intel, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14"
      - run: cargo test --locked --package bingo-core
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --out dist
          manylinux: auto
      - name: Test the wheel
        env: # The app's tests then fail where they would be skipped. Chrome is rare on Linux for Arm.
          BINGO_FAST_NEEDS_BROWSER: ${{ matrix.os != 'ubuntu-24.04-arm' && '1' || '' }}
        run: |
          wheels=(dist/*.whl)
          python -m pip install "${wheels[0]}[test]"
          python -m pytest
      - uses: actions/upload-artifact@v7
        with:
          name: wheel-${{ matrix.os }}
          path: dist
