#!/usr/bin/env bash
# A Slurm job array that shares one `trefoil render` among its tasks. From a folder that all nodes see:
#
#     sbatch --array=1-20 render_array.sh models -o pictures --size 512x512
#
# To finish after a failure or a time limit, submit it again. To repeat only some tasks, say how
# many there were: `SHARDS=20 sbatch --array=3,17 ...`. TREFOIL names a command that is not on the PATH.
#
#SBATCH --job-name=trefoil
#SBATCH --output=trefoil-%A-%a.log
set -euo pipefail

shard=${SLURM_ARRAY_TASK_ID:?submit this with sbatch --array=1-N}
shards=${SHARDS:-$SLURM_ARRAY_TASK_COUNT}
if [[ -z ${SHARDS:-} ]] && ((SLURM_ARRAY_TASK_MIN != 1 || SLURM_ARRAY_TASK_MAX != shards)); then
    echo "The array must be 1-N, or SHARDS must say how many shards there are." >&2
    exit 2
fi

exec "${TREFOIL:-trefoil}" render --shard "$shard/$shards" --jobs "${SLURM_CPUS_PER_TASK:-1}" \
    --threads 1 --skip-existing --report "trefoil-$SLURM_ARRAY_JOB_ID-$shard.jsonl" "$@"
