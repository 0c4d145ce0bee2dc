#!/usr/bin/env bash
# Spreads one run over a Slurm cluster: a job array of shards, and a merge that waits for them.
# The cluster's own settings go in sbatch's variables, such as SBATCH_PARTITION and SBATCH_TIMELIMIT.
set -euo pipefail
if (($# < 3)); then
    echo "usage: [CPUS=N] [SIM=path/to/sim] $0 OUT SHARDS BOARD --games N --seed S [flags of sim run]" >&2
    exit 2
fi
here=$(dirname "$0") out=$1 shards=$2

mkdir -p "$out/logs"
array=$(sbatch --parsable --array "1-$shards" --cpus-per-task "${CPUS:-1}" --output "$out/logs/%a.txt" \
    "$here/shard.sbatch" "$@")
array=${array%%;*}
merge=$(sbatch --parsable --dependency "afterok:$array" --kill-on-invalid-dep yes --output "$out/logs/merge.txt" \
    "$here/merge.sbatch" "$out")
echo "Job $array plays the shards, and job ${merge%%;*} then writes the reports to $out."
