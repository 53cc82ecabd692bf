# shellcheck shell=bash
# A node's cgroups, one in each hierarchy. Version 2 alone, without version 1 beside it, is untried.

cgroup_v2_only() {
  [ -f /sys/fs/cgroup/cgroup.controllers ]
}

# Prints "MOUNT_POINT TYPE OPTIONS" for each hierarchy.
cgroup_mounts() {
  awk '$3 ~ /^cgroup2?$/ && $2 ~ /^\/sys\/fs\/cgroup(\/[^\/]+)?$/ && !seen[$2]++ { print $2, $3, $4 }' /proc/self/mounts
}

# Prints where new cgroups belong: below the caller's own, so that the caller's limits hold for a node too.
# Version 2 gives no controllers to the children of a cgroup that has processes, so there it is the top.
cgroup_parents() {
  local mount type options controllers path parent
  if cgroup_v2_only; then
    echo /sys/fs/cgroup
    return
  fi
  while read -r mount type options; do
    parent=$mount
    while IFS=: read -r _ controllers path; do
      if [[ $type:$controllers == cgroup2: || ,$options, == *,"$controllers",* ]] && [ -d "$mount$path" ]; then
        parent=$mount${path%/}
      fi
    done </proc/self/cgroup
    echo "$parent"
  done < <(cgroup_mounts)
}

cgroup_create() {
  local setting
  mkdir -p "$1"
  cgroup_v2_only && return
  # A new cpuset is empty, and takes no process until it is filled.
  for setting in cpuset.cpus cpuset.mems; do
    [ ! -f "$1/$setting" ] || cat "$1/../$setting" >"$1/$setting"
  done
}

# Version 2: moves the node's own processes into a leaf, which frees the controllers for its containers.
cgroup_delegate() {
  local pid
  mkdir "$1/node"
  while read -r pid; do echo "$pid" >"$1/node/cgroup.procs"; done <<<"$(<"$1/cgroup.procs")"
  sed -E 's/[a-z_]+/+&/g' "$1/cgroup.controllers" >"$1/cgroup.subtree_control"
}

# cgroup_join FILE: moves this shell into the cgroups that the file lists.
cgroup_join() {
  local cgroup
  while read -r cgroup; do
    [ ! -d "$cgroup/node" ] || cgroup=$cgroup/node
    if cgroup_v2_only && [ -d "$cgroup/init.scope" ]; then cgroup=$cgroup/init.scope; fi
    echo "$BASHPID" >"$cgroup/cgroup.procs"
  done <"$1"
}

# Fails while a process is left in it, and kills that process for the next try.
cgroup_remove() {
  [ -d "$1" ] || return 0
  find "$1" -depth -type d -delete && return
  grep -rh --include=cgroup.procs . "$1" | xargs --no-run-if-empty kill -KILL
  return 1
}
