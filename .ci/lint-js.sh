#!/bin/sh
# Usage: lint-js.sh FILE...   Checks the style of those scripts, and the JSDoc types of all.
set -eu
here=$(dirname "$0")

# Debian's node finds Debian's modules by itself, but another node on the PATH does not.
export NODE_PATH=/usr/share/nodejs:/usr/lib/nodejs
/usr/bin/eslint --no-eslintrc --config "$here/eslint.json" --format unix "$@"
# A page's scripts share their names, so they are checked together.
/usr/bin/tsc --allowJs --checkJs --noEmit --strict --noImplicitReturns --target es2020 \
    --lib es2020,dom,dom.iterable "$here"/../templates/pages/*.js
