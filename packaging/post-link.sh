#!/bin/bash
# conda writes its prefix into g++'s specs unescaped, so in a prefix with a space g++ compiles nothing.
[[ $PREFIX == *' '* ]] || exit 0
shopt -s nullglob
for specs in "$PREFIX"/lib/gcc/*/*/*specs; do
  text=$(<"$specs")
  printf '%s\n\n' "${text//"$PREFIX"/"${PREFIX// /\\ }"}" >"$specs"
done
