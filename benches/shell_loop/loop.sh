#!/bin/sh
# loop.sh GRIDCHECK CASES SOLUTION...
# The usual stress test: a generator, a reference and the solution are started for each case.
set -eu
gridcheck=$1
cases=$2
shift 2
seed=0
while [ "$seed" -lt "$cases" ]; do
    "$gridcheck" generate coins --legal --cases 1 --seed "$seed" >case.json
    expected=$("$gridcheck" solve --json case.json)
    actual=$("$@" <case.json)
    case $expected in
    *"\"answer\":$actual,"*) seed=$((seed + 1)) ;;
    *) exit 1 ;;
    esac
done
