#!/usr/bin/env bash
# Shows how the time and memory of `wcet` and `optimize` grow with ten times the methods, loops, call depth or locks.
# Needs javac and the package time. The programs stay in WORK if that is set, and are then compiled only once.
set -euo pipefail

jopt=${1:?usage: $0 JOPT [SHAPE:SIZE]...}
shift
(($#)) || set -- methods:50 loops:50 depth:50 locks:100
work=${WORK:-$(mktemp -d)}
[[ ${WORK:-} ]] || trap 'rm -rf "$work"' EXIT

# Each shape writes the members of class number $1 of $2, which has ten of the things that are counted.

methods() {
  echo "static int last; static int[] table = new int[8];"
  for m in {0..9}; do
    echo "static int part$m(int x) { int s = last;"
    echo "  for (int i = 0; i < 8; i++) { if (table[i] > x + $m) s += table[i] * $(($1 + 3)); else s ^= i; }"
    echo "  last = s; return s; }"
  done
  echo "static int run(int x) { $(printf 'x += part%d(x); ' {0..9}) return x; }"
}

# Only the whole program tells the bounds of these loops.
loops() {
  for m in {0..9}; do echo "static int[][] taps$m = new int[3][$((4 + m))];"; done
  echo "static int run(int x) {"
  for m in {0..9}; do echo "  for (int i = 0; i < taps${m}[1].length; i++) x += taps${m}[1][i]++;"; done
  echo "  return x; }"
}

depth() {
  local below=x
  (($1 + 1 == $2)) || below="Unit$(($1 + 1)).run(x)"
  echo "static int last;"
  for m in {0..9}; do
    echo "static int level$m(int x) { if (x > last) last = x + $m; return $below ^ last; }"
    below="level$m(x + 1)"
  done
  echo "static int run(int x) { return $below; }"
}

locks() {
  for m in {0..9}; do
    echo "static final Object lock$m = new Object(); static int count$m;"
    echo "static int add$m(int x) { synchronized (lock$m) { count$m += x; return count$m; } }"
  done
  echo "static int run(int x) { $(printf 'x += add%d(x); ' {0..9}) return x; }"
}

# Writes the program of shape $1 and size $2. Its entry calls each unit, in groups that keep each method short.
program() {
  local units=$(($2 / 10)) called
  for ((u = 0; u < units; u++)); do echo "class Unit$u { $("$1" "$u" "$units") }"; done
  [[ $1 == depth ]] && called=1 || called=$units
  for ((g = 0; g < called; g += 30)); do
    echo "class Group$g { static int run(int x) {"
    for ((u = g; u < called && u < g + 30; u++)); do echo "x += Unit$u.run(x);"; done
    echo "return x; } }"
  done
  echo "public class Main { static volatile int in; public static int step(int x) {"
  for ((g = 0; g < called; g += 30)); do echo "x += Group$g.run(x);"; done
  echo "return x; } public static void main(String[] args) { step(in); } }"
}

# Prints the CPU seconds and the peak of kilobytes of command $1 on the program of shape $2 and size $3.
measure() {
  local folder=$work/$2-$3 output=() TIMEFORMAT='%3U %3S'
  if [[ ! -d $folder/classes ]]; then
    mkdir -p "$folder"
    program "$2" "$3" >"$folder/Main.java"
    javac --release 8 -g -d "$folder/classes" "$folder/Main.java"
  fi
  [[ $1 == optimize ]] && output=(-o "$folder/fast.jar")
  if ! { time command time -f %M -o "$folder/memory" "$jopt" "$1" "$folder/classes" --main Main --entry Main.step \
    --jobs 1 "${output[@]}" >"$folder/$1.log" 2>&1; } 2>"$folder/seconds"; then
    cat "$folder/$1.log" >&2
    exit 1
  fi
  paste "$folder/seconds" "$folder/memory" | awk '{ print $1 + $2, $3 }'
}

printf '%-9s %-8s %6s %19s %19s %14s\n' command shape size "at that size" "at ten times" ratios
for job in "$@"; do
  shape=${job%:*} size=${job#*:}
  for command in wcet optimize; do
    once=$(measure $command "$shape" "$size")
    tenfold=$(measure $command "$shape" $((10 * size)))
    echo "$command $shape $size $once $tenfold" | awk '{
      printf "%-9s %-8s %6d %8.2f s %5d MB %8.2f s %5d MB %7.1f %6.1f\n", $1, $2, $3, $4, $5 / 1024, $6, $7 / 1024, $6 / $4, $7 / $5
    }'
  done
done
