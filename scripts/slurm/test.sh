#!/usr/bin/env bash
# Runs submit.sh on a real Slurm, cancels and requeues one task, and compares the merged counts with a single run's.
# For Debian, as root. It installs Slurm if it is missing, starts a cluster of one node in a network namespace of its
# own, and stops it afterwards.
set -euo pipefail
cd "$(dirname "$0")/../.."
source scripts/common.sh

if [[ ${1:-} != inside ]]; then
    ((EUID == 0)) || fail "Slurm's daemons need root"
    install_packages slurm-wlm munge iproute2
    cargo build --release --locked
    exec unshare --net scripts/slurm/test.sh inside
fi

work=$(mktemp -d) host=$(hostname -s) daemons=()
export SLURM_CONF=$work/slurm.conf SIM=$PWD/target/release/sim
stop() {
    timeout 10 scancel --me || true
    kill "${daemons[@]}" || true
    wait
    rm -rf "$work"
}
trap stop EXIT

wait_for() {
    local deadline=$((SECONDS + 300))
    until "${@:2}" &>/dev/null; do
        ((SECONDS < deadline)) || fail "$1 did not happen in five minutes: $(tail -n 20 "$work"/*.log)"
        sleep 0.2
    done
}

ip link set lo up
# Slurm cannot look up an address on a host that has only 127.0.0.1.
ip addr add 127.0.0.2/8 dev lo
chmod 755 "$work"
mkdir "$work/state" "$work/spool"
cat >"$SLURM_CONF" <<END
ClusterName=sim
SlurmctldHost=$host(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
AuthType=auth/munge
AuthInfo=socket=$work/munge.socket,cred_expire=10
SchedulerParameters=sched_interval=1
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
ReturnToService=2
MailProg=/bin/true
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
NodeName=$host NodeAddr=127.0.0.1 CPUs=2
PartitionName=main Nodes=ALL Default=YES State=UP
END
mungekey --create --keyfile "$work/munge.key"
munged --foreground --key-file "$work/munge.key" --socket "$work/munge.socket" --pid-file "$work/munge.pid" \
    --seed-file "$work/munge.seed" &>"$work/munged.log" &
daemons+=($!)
wait_for "munge's start" test -S "$work/munge.socket"
slurmctld -D -c &>"$work/slurmctld.log" &
daemons+=($!)
slurmd -D &>"$work/slurmd.log" &
daemons+=($!)
is_idle() { [[ $(sinfo --noheader --format %t) == idle ]]; }
wait_for "Slurm's start" is_idle

# On the scalar kernel each shard takes long enough to be caught in the middle.
run=(classic --games 5e8 --seed 7 --seconds-per-turn 10 --within=5m --bom) out=$work/run
for mistake in "3 clasic --seed 7" "3 classic" "1001 classic --seed 7"; do
    read -ra words <<<"$mistake"
    if scripts/slurm/submit.sh "$out" "${words[@]}" || [[ -n $(squeue --noheader) ]]; then fail "$mistake was queued"; fi
done
read -r _ array _ < <(scripts/slurm/submit.sh "$out" 3 "${run[@]}" --kernel scalar)
wait_for "the first shard's save" grep '"complete": false' "$out/shards/1/run.json"
# This cancels the running task and queues it again. Slurm holds it back until its credential has expired.
scontrol requeue "${array}_1"
is_done() { [[ -z $(squeue --noheader) ]]; }
wait_for "the end of the jobs" is_done

grep "Going on from" "$out/logs/1.txt" || fail "the requeued task did not resume: $(cat "$out/logs/1.txt")"
grep -q "and 1 thread:" "$out/logs/2.txt" || fail "a task with one CPU did not use one thread"
"$SIM" "${run[@]}" --out "$work/single" &>/dev/null
cmp "$out/run.json" "$work/single/run.json" || fail "the merged run is not the single one"
cmp "$out/summary.csv" "$work/single/summary.csv" || fail "the merge lost a flag of the report"
cp "$work/single/run.json" "$out/shards/3/run.json"
scripts/slurm/submit.sh "$out" 3 "${run[@]}" && fail "a wrong run in the last shard's folder was not found"
rm -r "$out/shards/2" "$out/shards/3"
sbatch --wait --output "$work/merge.log" scripts/slurm/merge.sbatch "$out" && fail "a merge without shard 2 succeeded"
grep "shard 2/3" "$work/merge.log" || fail "the merge did not name the missing shard"
echo "Three shards on Slurm, one of them requeued, gave the same run.json as a single run."
