name: Build
on: [push, pull_request, workflow_dispatch]

defaults:
  run:
    shell: bash

jobs:
  # A program runs on systems as new as the one that built it, so this one is old.
  linux:
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update
      - run: .ci/run
      - run: .github/fly.sh target/dist/sortie/sortie > linux.txt
      - uses: actions/upload-artifact@v4
        with:
          name: sortie-linux
          path: target/dist/*.tar.gz
      - uses: actions/upload-artifact@v4
        with:
          name: hashes-linux
          path: linux.txt

  windows-zip:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update
      - run: cargo xtask dist --windows
      - uses: actions/upload-artifact@v4
        with:
          name: sortie-windows
          path: target/dist/*.zip

  # It flies the zip, and then the game as it builds on Windows itself, and then the zip with that build's plugins.
  windows:
    needs: windows-zip
    runs-on: windows-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: sortie-windows
      - run: unzip -q sortie-*.zip
      - run: .github/fly.sh sortie-windows/sortie.exe > windows.txt
      - run: rustup update stable --no-self-update
      - run: cargo xtask dist
      - run: .github/fly.sh target/dist/sortie/sortie.exe > windows-msvc.txt
      - run: cp target/dist/sortie/plugins/*.dll sortie-windows/plugins/
      - run: .github/fly.sh sortie-windows/sortie.exe > windows-mixed.txt
      - uses: actions/upload-artifact@v4
        with:
          name: hashes-windows
          path: windows*.txt

  macos:
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update
      - run: cargo xtask dist
      - run: .github/fly.sh target/dist/sortie/sortie > macos.txt
      - uses: actions/upload-artifact@v4
        with:
          name: sortie-macos
          path: target/dist/*.tar.gz
      - uses: actions/upload-artifact@v4
        with:
          name: hashes-macos
          path: macos.txt

  same-bits:
    needs: [linux, windows, macos]
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: hashes-*
          merge-multiple: true
      - run: |
          test -s linux.txt
          for system in windows windows-msvc windows-mixed macos; do
            diff linux.txt "$system.txt"
          done
