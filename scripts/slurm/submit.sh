#!/usr/bin/env bash
# Spreads one run over a Slurm cluster: a job array of shards, and a merge that waits for them.
# The cluster's own settings go in sbatch's variables, such as SBATCH_PARTITION and SBATCH_TIMELIMIT.
set -euo pipefail

refuse() {
    printf 'error: %s\n  help: %s\n' "$1" "$2" >&2
    exit 2
}

(($# >= 3)) || refuse "too few arguments" \
    "[CPUS=N] [SIM=path/to/sim] $0 OUT SHARDS BOARD --games N --seed S [flags of sim run]"
here=$(dirname "$0") out=$1 shards=$2

# A mistake would otherwise show only in the logs, after the wait in the queue.
[[ $shards =~ ^[1-9][0-9]{0,8}$ ]] || refuse "SHARDS is $shards" "give a whole number from 1"
[[ $3 != - ]] || refuse "the tasks cannot read a board from standard input" "put it in a file"
[[ " ${*:3} " == *" --seed"[\ =]* ]] || refuse "the shards need a seed to share" "add --seed, with any number"
limit=$(scontrol show config 2>/dev/null | awk '$1 == "MaxArraySize" { print $3 }') || true
limit=${limit:-1001}
((shards < limit)) || refuse "Slurm's MaxArraySize of $limit allows $((limit - 1)) shards, not $shards" \
    "ask for fewer, and give each more CPUS"
check() { "${SIM:-sim}" run "$@" --dry-run --quiet; }
check "${@:3}" --out "$out"
check "${@:3}" --shard "1/$shards" --out "$out/shards/1" --resume
for folder in "$out"/shards/*/; do
    [[ -d $folder ]] || continue
    task=$(basename "$folder")
    if [[ ! $task =~ ^[1-9][0-9]{0,8}$ ]] || ((task > shards)); then
        refuse "$folder is not one of $shards shards, and would be merged with them" "move it, or choose another OUT"
    fi
    check "${@:3}" --shard "$task/$shards" --out "$folder" --resume
done

# The flags that shape a report are needed again when the shards are added up. The array begins with
# OUT because bash before 4.4 takes an empty one for unset.
for_merge=("$out") words=("${@:3}")
for index in "${!words[@]}"; do
    case ${words[index]} in
    --seconds-per-turn | --within | --quantiles) for_merge+=("${words[@]:index:2}") ;;
    --seconds-per-turn=* | --within=* | --quantiles=* | --bom | --force) for_merge+=("${words[index]}") ;;
    esac
done

mkdir -p "$out/logs"
array=$(sbatch --parsable --array "1-$shards" --cpus-per-task "${CPUS:-1}" --output "$out/logs/%a.txt" \
    "$here/shard.sbatch" "$@")
array=${array%%;*}
merge=$(sbatch --parsable --dependency "afterok:$array" --kill-on-invalid-dep yes --output "$out/logs/merge.txt" \
    "$here/merge.sbatch" "${for_merge[@]}")
echo "Job $array plays the shards, and job ${merge%%;*} then writes the reports to $out."
