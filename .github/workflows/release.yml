# Builds every download and tries it on its own system. A version tag also drafts a release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-24.04
    # The packages need a C library at least as new as that of the system which builds them.
    container: debian:12
    timeout-minutes: 30
    steps:
      - name: Install Python and a compiler
        run: |
          apt-get update
          apt-get install -y build-essential ca-certificates git python3-dev python3-venv
      - uses: actions/checkout@v5
      - run: python3 run.py package linux
      - name: Tag the wheel for every Linux that can run it
        run: |
          python3 -m venv build/auditwheel
          PATH=$PWD/build/auditwheel/bin:$PATH
          pip install auditwheel==6.8.2 patchelf==0.19.3.0
          auditwheel repair --wheel-dir dist build/package/wheel/*.whl
      - name: Make the source archive
        run: |
          build/package/venv/bin/pip install --constraint constraints.txt build
          build/package/venv/bin/python -m build --sdist --no-isolation
      - uses: actions/upload-artifact@v6
        with: { name: dist-linux, path: dist, if-no-files-found: error }

  linux-trial:
    needs: linux
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/download-artifact@v7
        with: { name: dist-linux }
      - name: Install the .deb, and run it
        run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends ./upcard_*.deb xvfb xauth
          upcard hand --up 6 8 8
          xvfb-run --auto-servernum upcard-desktop --self-check
      - name: Unpack the portable archive, and run it
        run: |
          mkdir portable
          tar -xzf upcard-*-linux-*.tar.gz -C portable --strip-components=1
          portable/upcard hand --up 6 8 8
          xvfb-run --auto-servernum portable/upcard-desktop --self-check

  windows:
    runs-on: windows-2025
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with: { python-version: "3.11" }
      # The runner comes with MinGW.
      - run: choco install nsis --yes --no-progress
      - run: python run.py package windows
      - name: Install, use, upgrade and uninstall
        run: python -m desktop.packaging.windows.trial
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: windows-trial
          path: |
            build/package/windows/trial/*.png
            build/package/windows/trial/*.txt
      - run: cp build/package/wheel/*.whl dist
      - uses: actions/upload-artifact@v6
        with: { name: dist-windows, path: dist, if-no-files-found: error }

  macos:
    strategy:
      fail-fast: false
      matrix:
        runner: [macos-15, macos-15-intel]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with: { python-version: "3.11" }
      - run: python run.py package macos
      - name: Copy the application from the disk image, and run it
        run: |
          hdiutil attach -nobrowse -mountpoint "$RUNNER_TEMP/image" dist/*.dmg
          ditto "$RUNNER_TEMP/image/Upcard.app" /Applications/Upcard.app
          hdiutil detach -force "$RUNNER_TEMP/image"
          codesign --verify --deep --strict /Applications/Upcard.app
          /Applications/Upcard.app/Contents/MacOS/upcard hand --up 6 8 8
          /Applications/Upcard.app/Contents/MacOS/upcard-desktop --self-check
      # This Python is universal, so one wheel serves both kinds of Mac.
      - run: cp build/package/wheel/*_universal2.whl dist
        if: matrix.runner == 'macos-15'
      - uses: actions/upload-artifact@v6
        with: { name: "dist-${{ matrix.runner }}", path: dist, if-no-files-found: error }

  wheel-tests:
    needs: [linux, windows, macos]
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, windows-2025, macos-15, macos-15-intel]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    env:
      QT_QPA_PLATFORM: offscreen
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with: { python-version: "${{ matrix.python }}" }
      - uses: actions/download-artifact@v7
        with: { pattern: dist-*, merge-multiple: true, path: dist }
      - name: Install the libraries that Qt needs
        if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y libegl1 libgl1 libxkbcommon0
      # With no index at first, so that the wheel can only be the one built above.
      - name: Install this system's wheel
        run: |
          pip install --no-index --no-deps --only-binary :all: --find-links dist upcard
          pip install --constraint constraints.txt "upcard[test]" Cython setuptools
      - run: python -m pytest

  draft:
    if: github.ref_type == 'tag'
    needs: [linux-trial, wheel-tests]
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - name: Require the tag to name this version
        run: |
          version=$(python3 -c "from desktop.packaging.project import VERSION; print(VERSION)")
          [ "$GITHUB_REF_NAME" = "v$version" ] || { echo "The tag must be v$version."; exit 1; }
      - uses: actions/download-artifact@v7
        with: { pattern: dist-*, merge-multiple: true, path: dist }
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          (cd dist && sha256sum -- * >../SHA256SUMS)
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag dist/* SHA256SUMS \
            --notes "The installers are unsigned: docs/install.md says how to open them."
