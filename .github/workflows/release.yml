# On a tag: test on the three systems, and build each one's bundle.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  bundle:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Ubuntu on offer, since a Linux bundle needs at least its builder's glibc.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python -m pip install uv
      - name: Install the libraries that Qt's window needs
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes libxcb-cursor0 libegl1 libgl1 libglib2.0-0 libdbus-1-3 \
            libfontconfig1 fonts-dejavu-core libxkbcommon0 libxkbcommon-x11-0 libx11-xcb1 \
            libxcb-icccm4 libxcb-image0 libxcb-keysyms1 libxcb-randr0 libxcb-render-util0 \
            libxcb-shape0 libxcb-sync1 libxcb-xfixes0 libxcb-xkb1
      - name: Test
        run: python packaging/start.py test
      - name: Build
        run: uv run --frozen --no-dev --group bundle pyinstaller --noconfirm packaging/tallyman.spec
      # An artifact loses links and permissions, which these archives keep. Windows has its zip.
      - name: Pack for Linux
        if: runner.os == 'Linux'
        run: tar -czf "dist/tallyman-${GITHUB_REF_NAME#v}-linux.tar.gz" -C dist tallyman
      - name: Pack for macOS
        if: runner.os == 'macOS'
        run: ditto -c -k --keepParent dist/Tallyman.app "dist/tallyman-${GITHUB_REF_NAME#v}-macos.zip"
      - uses: actions/upload-artifact@v4
        with:
          name: tallyman-${{ runner.os }}
          path: dist/tallyman-*
          if-no-files-found: error
