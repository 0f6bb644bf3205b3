#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image. It installs only what is missing.
set -euo pipefail
cd "$(dirname "$0")"
# It may be run from the bundle's folder, or as a copy in the folder above.
[ -f grade.sh ] || cd source
export DEBIAN_FRONTEND=noninteractive PATH="$PWD/node/bin:$PATH"

apt_install() {
  apt-get update
  apt-get install -y --no-install-recommends "$@"
}

has_node() {
  node -e 'const [major, minor] = process.versions.node.split(".").map(Number);
    process.exit(major > 20 || (major === 20 && minor >= 19) ? 0 : 1)' 2>/dev/null
}

# Ubuntu 22.04's own Node is version 12, so this takes the official build.
install_node() {
  local releases=https://nodejs.org/dist/latest-v22.x processor=x64 checksum archive
  [ "$(uname -m)" != aarch64 ] || processor=arm64
  command -v curl >/dev/null || apt_install curl ca-certificates
  checksum=$(curl -fsSL --retry 3 "$releases/SHASUMS256.txt" | grep -- "-linux-$processor\.tar\.gz$")
  archive=${checksum##* }
  curl -fsSL --retry 3 -o "$archive" "$releases/$archive"
  echo "$checksum" | sha256sum --check
  mkdir -p node
  tar -xzf "$archive" -C node --strip-components=1 --no-same-owner
  rm "$archive"
  hash -r
}

# Where the system forbids pip, it has packages of its own.
install_packages() {
  apt_install python3 python3-pip
  python3 -m pip install "$@" || apt_install "${@/#/python3-}"
}

has_node || install_node
# The bundle carries its own Python. Only the packages that it lists here need the image's.
mapfile -t packages < <(grep -v '^\s*\(#\|$\)' requirements.txt | tr -d '\r')
[ "${#packages[@]}" = 0 ] || install_packages "${packages[@]}"

if has_node; then
  echo "nimgrade is ready."
else
  echo "nimgrade needs Node 20.19 or newer." >&2
  exit 1
fi
