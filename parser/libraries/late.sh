#!/bin/sh
# Usage: late.sh PATTERN LIBRARIES HEADERS, with CC set.
# Prints a header that includes HEADERS, and then sends each call of those LIBRARIES'
# functions whose names match PATTERN through LATE.
set -eu

for header in $3; do
    echo "#include <$header>"
done
echo '#include "parser/libraries/late.h"'
for library in $2; do
    path=$($CC -print-file-name="lib$library.so")
    soname=$(objdump -p "$path" | sed -n 's/^ *SONAME *//p')
    [ -n "$soname" ]
    nm -DP --defined-only --without-symbol-versions "$path" | grep -E "^($1)\w* T " |
        sed "s/^\(\w*\) .*/#undef \1\n#define \1(...) LATE(\"$soname\", \1)(__VA_ARGS__)/"
done
