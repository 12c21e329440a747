#!/usr/bin/env bash
# Usage: studies.sh PROGRAM SCENARIO. Sweeps in parts under GNU parallel, kills a sweep and resumes it, and checks that
# no study writes over its input.
set -euo pipefail
program=$1
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cp "$2" "$folder/in.toml"
cd "$folder"
export XDG_CACHE_HOME=$folder/cache PARALLEL_HOME=$folder/parallel

sweep=("$program" sweep in.toml --set run.duration=7s --vary 'clients.*.rate=0.2x..1x:0.2x' --vary design.hash.nodes=6..9)
"${sweep[@]}" --json >whole.json
"${sweep[@]}" --csv >whole.csv

parallel --will-cite --quote "${sweep[@]}" --threads 1 --part {}/6 --save part-{}.sweep ::: 1 2 3 4 5 6 >/dev/null
"$program" merge part-*.sweep --json | cmp - whole.json
"$program" merge part-*.sweep --csv | cmp - whole.csv

"${sweep[@]}" --threads 1 >/dev/null &
until grep -qs '"point"' cache/shardlab/sweeps/*; do
    kill -0 $!
    sleep 0.005
done
kill -KILL $!
wait $! || true
"${sweep[@]}" --json 2>said | cmp - whole.json
grep -q resuming said
[[ -z $(ls cache/shardlab/sweeps) ]]

refused() {
    local status=0
    "$@" >/dev/null 2>&1 || status=$?
    [[ $status == 2 ]]
}
printf 'order_by_id,utilization\n1000,5%%\n2000,10%%\n4000,20%%\n3000,15%%\n' >day.csv
refused "$program" search in.toml -o ./in.toml
refused "$program" calibrate in.toml day.csv -o day.csv
refused "${sweep[@]}" --save in.toml
"$program" calibrate in.toml day.csv >/dev/null
cmp in.toml "$2"
"$program" calibrate in.toml day.csv --write >/dev/null
grep -q '# measured: fitted to 4 rows of day.csv' in.toml
