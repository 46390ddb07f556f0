#!/usr/bin/env bash
# Makes a device's recording: its profile, and every sweep that a built-in lesson visits.
#   packaging/record.sh build/bin/kernelscope H100 resources/recordings/h100
set -euo pipefail

if [[ $# -ne 3 ]]; then
    echo "Usage: $0 KERNELSCOPE DEVICE FOLDER" >&2
    exit 2
fi

"$1" profile --device "$2" >/dev/null
"$1" record --device "$2" --point-budget 0.1 --out "$3"
