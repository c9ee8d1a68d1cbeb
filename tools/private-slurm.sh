#!/usr/bin/env bash
# private-slurm.sh COMMAND...
# Runs a command, as root, beside a Slurm of one node. The cluster has only a loopback network of its own, keeps
# its state in a temporary folder, and ends with the command, since its process namespace does.
set -euo pipefail

if [[ $1 != --unshared ]]; then
    state=$(mktemp -d)
    trap 'rm -rf "$state"' EXIT
    unshare --net --uts --pid --mount-proc --kill-child bash "$0" --unshared "$state" "$@"
    exit
fi
state=$2
trap 'exit 130' INT TERM # a namespace's first process ignores the signals that it does not handle
unset "${!SLURM_@}" "${!SBATCH_@}"
export SLURM_CONF=$state/slurm.conf TMPDIR=$state/tmp PATH=$PATH:/usr/sbin

echo localhost >/proc/sys/kernel/hostname
ip link set lo up
ip address add 127.0.0.2/8 dev lo # getaddrinfo finds no IPv4 address while 127.0.0.1 is the only one
chmod 755 "$state"
mkdir "$state"/{controller,node,tmp}

cat >"$SLURM_CONF" <<EOF
ClusterName=hsacc
SlurmctldHost=localhost(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=$state/munge.socket
StateSaveLocation=$state/controller
SlurmdSpoolDir=$state/node
SlurmctldPidFile=$state/slurmctld.pid
SlurmdPidFile=$state/slurmd.pid
ProctrackType=proctrack/linuxproc
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=4
PartitionName=build Nodes=localhost Default=YES
EOF

mungekey --create --keyfile="$state/munge.key"
munged --force --key-file="$state/munge.key" --socket="$state/munge.socket" --pid-file="$state/munged.pid" \
    --log-file="$state/munged.log" --seed-file="$state/munged.seed"
slurmctld -D >"$state/slurmctld.log" 2>&1 &
slurmd -D >"$state/slurmd.log" 2>&1 &

until [[ $(sinfo --noheader --format=%t 2>/dev/null) == idle ]]; do
    if ((SECONDS > 30)); then
        tail "$state"/*.log >&2
        echo "Slurm did not start" >&2
        exit 1
    fi
    sleep 0.2
done
"${@:3}" &
wait $!
