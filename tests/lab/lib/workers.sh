# shellcheck shell=bash
# Machines for guests: nodes with a Debian of their own, their images, and the commands of tests/lab/worker/bin.

# Its systemd still runs on cgroups of version 1, and its containerd is 1.6.
worker_suite=bookworm
worker_packages=(base-files base-passwd bash cloud-init containerd coreutils curl dash diffutils findutils grep gzip
  hostname ignition iproute2 iptables libc-bin mawk mount passwd procps sed systemd tar util-linux)
containerd_2_suite=forky

# system_layers MAJOR_VERSION_OF_CONTAINERD: prints the layers of a worker's root.
system_layers() {
  local layers
  layers=$(debian_files system $worker_suite install --download-only --no-install-recommends "${worker_packages[@]}") || return
  case $1 in
    1) ;;
    2) layers=$(debian_files containerd-2 $containerd_2_suite download containerd):$layers || return ;;
    *) fail "A worker has containerd 1 or 2, not '$1'." ;;
  esac
  echo "$layers"
}

provide_for_workers() {
  system_layers 2 >/dev/null
  ln -s "${images:?}" "${management:?}/lib/lab/images"
  node start "$management" mirror busybox httpd -f -p "${node_ipv4:?}:8081" -h "$images/mirror"
}

# on_worker DIR COMMAND...
on_worker() {
  node exec "$1" env --ignore-environment PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin "${@:2}"
}

# install_system DIR: a worker sees none of the machine's files, so it gets copies.
install_system() {
  local dir=$1 files=$1/lib/lab
  mkdir -p "$files"/{programs,cni-plugins}
  cp --recursive "${checkout:?}/tests/lab/worker" "$checkout/tests/lab/config/containerd.toml" "$files"
  cp --link "${programs:?}"/{kubeadm,kubelet} "$files/programs" 2>/dev/null || cp "$programs"/{kubeadm,kubelet} "$files/programs"
  cp --dereference "$(cni_plugins)"/{bridge,host-local,loopback} "$files/cni-plugins"
  on_worker "$dir" sh -ec 'touch /run/lab-worker; install -D -t /usr/local/bin /var/lib/lab/worker/bin/*; install-system'
}

# import_worker_images DIR: before the boot, as if they were part of the machine's disk image.
import_worker_images() {
  local dir=$1 images=$management/lib/lab/images run=(on_worker "$1") pid tarball
  # shellcheck disable=SC2016 # The inner shell expands it.
  pid=$("${run[@]}" sh -c 'containerd >/var/log/import.log 2>&1 </dev/null & echo $!')
  await containerd "${run[@]}" ctr --connect-timeout 1s version
  for tarball in "$images"/cluster/{busybox,coredns}.tar "$images"/workers/*.tar; do
    "${run[@]}" ctr --namespace k8s.io images import - <"$tarball" >/dev/null
  done
  "${run[@]}" ctr --namespace k8s.io images tag lab.test/busybox:1 registry.k8s.io/pause:3.10 >/dev/null
  "${run[@]}" kill "$pid"
  await "containerd to end" "${run[@]}" test ! -e "/proc/$pid"
}

# create_worker NAME N [MAJOR_VERSION_OF_CONTAINERD]
create_worker() {
  local dir=${lab:?}/$1 layers
  [[ $1 =~ ^[a-z][a-z0-9-]*$ ]] || fail "'$1' is no name for a node. Use small letters, digits and '-'."
  layers=$(system_layers "${3:-1}")
  node create "$dir" --root "$layers"
  node connect "$dir" "${client:?}" "$2"
  echo "$node_ipv4 ${node_dns_name:?}" >>"$dir/hosts"
  # A kubelet finds its address by this route. The hub has none that leads out of the lab.
  on_worker "$dir" ip route add default via 10.99.0.1
  # For its answers to an API server, which is a pod.
  on_worker "$dir" ip route add "${pod_networks[0]:?}" via "$node_ipv4"
  install_system "$dir"
  import_worker_images "$dir"
}
