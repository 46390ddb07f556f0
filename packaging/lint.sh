#!/usr/bin/env bash
# Checks every C++ file and shell script. Needs the tests built in build/, for the files that the build generates.
# With an argument, clang-tidy reads only the batches whose path matches it.
set -euo pipefail
cd "$(dirname "$0")/.."

tracked() {
    git ls-files -z --cached --others --exclude-standard -- "$@"
}

echo "clang-format"
tracked '*.cpp' '*.h' | xargs -0 clang-format-14 --dry-run --Werror

echo "shellcheck"
tracked '*.sh' '*.bash' .ci/run | xargs -0 shellcheck

# Whole unity batches, because parsing Qt once for each file would take an hour.
echo "clang-tidy"
sed -n 's/^ *"file": "\(.*\)",\{0,1\}$/\1/p' build/compile_commands.json |
    grep -Ev 'mocs_compilation|/qrc_|_autogen/|support_source' | grep -E "${1:-.}" | sort -u |
    xargs -d '\n' -n 1 -P "$(nproc)" clang-tidy-16 -p build --quiet --config-file=.clang-tidy --extra-arg=-Wno-unknown-warning-option \
        --header-filter="^$PWD/(app|core|ui|tests)/" 2> >(grep -v 'warnings\? generated' >&2)
