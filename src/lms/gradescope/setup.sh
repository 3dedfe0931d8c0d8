#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the autograder's image.
set -euo pipefail
cd "$(dirname "$0")"

if [ "$(uname -m)" != @ARCHITECTURE@ ]; then
    echo "This zip is for @ARCHITECTURE@ machines. Make it again on a $(uname -m) machine." >&2
    exit 1
fi

packages=(@PACKAGES@)
if command -v apt-get >/dev/null; then
    command -v g++ >/dev/null || packages+=(g++)
    if [ ${#packages[@]} -gt 0 ]; then
        apt-get update
        DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${packages[@]}"
    fi
else
    command -v g++ >/dev/null || packages+=(gcc-c++)
    [ ${#packages[@]} -eq 0 ] || "$(command -v dnf || echo yum)" install -y "${packages[@]}"
fi

chmod +x playgrade runtime/*
./playgrade --version

# Images may be built on another kernel than they run on, so every run asks again.
./playgrade doctor || echo "WARNING: playgrade cannot work here. Try a submission before you release the assignment." >&2
