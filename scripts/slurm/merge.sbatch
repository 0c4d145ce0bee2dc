#!/usr/bin/env bash
# Adds up the shards once all have succeeded. Submit it with submit.sh.
#SBATCH --job-name=sim-merge
set -euo pipefail

exec "${SIM:-sim}" merge "$1"/shards/* --out "$1" --require-complete "${@:2}"
