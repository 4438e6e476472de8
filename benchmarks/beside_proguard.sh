#!/usr/bin/env bash
# Optimizes Debian's guava as a library with jopt and with ProGuard, and prints the ratios of time and memory.
# Then it shows how jopt's time grows with ten times the input.
# Needs the packages proguard-cli, libguava-java, libcommons-lang3-java, time and unzip.
set -euo pipefail

jopt=${1:?usage: $0 JOPT}
jars=/usr/share/java
jdk=$(dirname "$(dirname "$(realpath "$(command -v java)")")")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Runs a command, and leaves its seconds and its peak of kilobytes in the file that the first argument names.
measure() {
  if ! command time -f '%e %M' -o "$work/$1" "${@:2}" >"$work/log" 2>&1; then
    cat "$work/log" >&2
    exit 1
  fi
}

compare() {
  paste "$work/$1" "$work/$2" | awk -v first="$1" -v second="$2" '{
    printf "%-10s %7.2f s %6d MB\n%-10s %7.2f s %6d MB\n", first, $1, $2 / 1024, second, $3, $4 / 1024
    printf "%-10s %7.3f %8.3f\n\n", "ratio", $1 / $3, $2 / $4
  }'
}

# ProGuard 6 refuses class versions above 57, so it gets the JDK's classes with that number.
for module in java.base java.logging; do "$jdk/bin/jmod" extract --dir "$work/jdk" "$jdk/jmods/$module.jmod"; done
find "$work/jdk/classes" -name '*.class' -exec env LC_ALL=C sed -i '1s/^\(\xca\xfe\xba\xbe...\)./\1\x39/' {} +

measure jopt "$jopt" optimize "$jars/guava.jar" --target jvm -o "$work/jopt.jar"
measure ProGuard proguard -injars "$jars/guava.jar" -outjars "$work/proguard.jar" \
  -libraryjars "$work/jdk/classes(!module-info.class)" \
  -dontobfuscate -dontwarn -dontnote -keep 'public class * { public protected *; }'
compare jopt ProGuard

# A package name of the same length keeps each class file valid.
for copy in {0..9}; do
  mkdir -p "$work/copies/$copy"
  unzip -q "$jars/commons-lang3.jar" '*.class' -d "$work/copies/$copy"
  mv "$work/copies/$copy/org/apache" "$work/copies/$copy/org/apach$copy"
  find "$work/copies/$copy" -type f -exec env LC_ALL=C sed -i "s|org/apache|org/apach$copy|g" {} +
done
measure once "$jopt" optimize "$work/copies/0" --target jvm -o "$work/once.jar"
measure tenfold "$jopt" optimize "$work"/copies/* --target jvm -o "$work/tenfold.jar"
compare tenfold once
