#!/usr/bin/env bash
# Usage: grade_on_slurm.sh SHARDS SUBMISSIONS DIR [FLAGS OF grade]
# Grades a class as a Slurm job array, and merges the shards when all have ended. The workbook,
# SUBMISSIONS and DIR must be on a file system that the nodes share.
#
#   CLUSTER_FLAGS   added to srun and sbatch, such as "--partition=short --cpus-per-task=8"
#   WORKBOOK        the workbook's program, if it is not the one beside this folder
set -euo pipefail

if (($# < 3)) || [[ ! $1 =~ ^[1-9][0-9]*$ ]]; then
  echo "Usage: $0 SHARDS SUBMISSIONS DIR [FLAGS OF grade]" >&2
  exit 2
fi
if ! command -v sbatch >/dev/null; then
  echo "$0: sbatch is not here. Run this on the cluster's login node." >&2
  exit 2
fi
shards=$1 out=$3
workbook=${WORKBOOK:-$(dirname "$(readlink -f "$0")")/../workbook}
grade=("$workbook" grade "$2" --out "$out" "${@:4}")

# Slurm refuses two ways of asking for one resource, so a default gives way to any of the site's.
site="${CLUSTER_FLAGS:-} ${!SBATCH_MEM_PER_*} ${!SLURM_MEM_PER_*} ${!SBATCH_CPUS_PER_GPU*}"
defaults="--nodes=1 --ntasks=1 --time=60"
[[ " $site" =~ [[:space:]]--mem(-per-[cg]pu)?[=[:space:]]|_MEM_PER_ ]] || defaults+=" --mem-per-cpu=2G"
[[ $site =~ --cpus-per-gpu|_CPUS_PER_GPU ]] || defaults+=" --cpus-per-task=2"
read -ra resources <<<"$defaults ${CLUSTER_FLAGS:-}"

# Submits the command on standard input, and prints the job's number.
submit() {
  local job
  job=$({ echo '#!/usr/bin/env bash' && cat; } | sbatch --parsable "${resources[@]}" "$@") || return
  echo "${job%%;*}"
}

# The shards then have nothing to build, and a mistake in the course file shows here, and once.
echo "Building the graders and checking the solutions on a node."
srun --job-name=workbook-check "${resources[@]}" "${grade[@]}" --dry-run

(umask 077 && mkdir -p "$out/slurm") # The logs name students and their marks.
logs=$(realpath "$out/slurm")
pattern=${logs//%/%%}
array=$(submit --job-name=workbook-grade --array="1-$shards" --output="$pattern/shard-%a.log" <<END
exec ${grade[*]@Q} --shard "\$SLURM_ARRAY_TASK_ID/$shards"
END
)
merge=$(submit --job-name=workbook-merge --output="$pattern/merge-%j.log" \
  --dependency="afterok:$array" --kill-on-invalid-dep=yes <<END
exec ${workbook@Q} merge ${out@Q}
END
)
echo "Job $array grades, and job $merge then merges. Its summary will be in $out/slurm/merge-$merge.log."
echo "If a shard fails, there is no merge: see its log there, and run this again to resume."
