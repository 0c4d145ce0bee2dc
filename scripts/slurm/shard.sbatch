#!/usr/bin/env bash
# One task of a job array: a shard of the run. Submit it with submit.sh.
#SBATCH --job-name=sim-shard
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail
out=$1 shards=$2 task=$SLURM_ARRAY_TASK_ID
shift 2

# With exec, Slurm's SIGTERM goes to sim, which saves what it has. A requeued task goes on from there.
exec "${SIM:-sim}" run "$@" --shard "$task/$shards" --out "$out/shards/$task" --resume
