# shellcheck shell=bash
# Two patches of etcd 3.5, from Debian's suites, kept in the user's cache. conda-forge's etcd ends at 3.4.

etcd_suite=forky
earlier_etcd_suite=trixie

# etcd_of SUITE: prints the directory of etcd, etcdctl and etcdutl.
etcd_of() {
  local files
  files=$(debian_files etcd "$1" download etcd-server etcd-client) || return
  "$files/usr/bin/etcd" --version >/dev/null || fail "The etcd of Debian $1 does not run on this machine."
  echo "$files/usr/bin"
}

# link_etcds DIRECTORY: gives the two Kubernetes versions different etcds, so that an upgrade between them moves etcd.
link_etcds() {
  local etcd earlier_etcd version installed
  etcd=$(etcd_of $etcd_suite)
  earlier_etcd=$(etcd_of $earlier_etcd_suite)
  mkdir -p "$1"
  ln -sfn "$etcd" "$1/${kubernetes_version:?}"
  ln -sfn "$earlier_etcd" "$1/${earlier_version:?}"
  # A version that is installed already is not installed again.
  for version in "$kubernetes_version" "$earlier_version"; do
    installed=${cache:?}/programs/$version/etcd
    [ ! -e "$installed" ] || cmp -s "$1/$version/etcd" "$installed" || cp --remove-destination "$1/$version/etcd" "$installed"
  done
}
