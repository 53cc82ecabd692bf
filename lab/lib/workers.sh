# shellcheck shell=bash
# Machines for guests: nodes with containerd, their images, and the commands of lab/worker/bin.

provide_for_workers() {
  ln -s "${images:?}" "${management:?}/lib/lab/images"
  node start "$management" mirror busybox httpd -f -p "${node_ipv4:?}:8081" -h "$images/mirror"
}

# create_worker NAME N
create_worker() {
  local dir=${lab:?}/$1 files=${checkout:?}/lab/worker images=$management/lib/lab/images folder tarball
  local run=(node exec "$dir" env --ignore-environment PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin)
  [[ $1 =~ ^[a-z][a-z0-9-]*$ ]] || fail "'$1' is no name for a node. Use small letters, digits and '-'."
  node create "$dir" /etc /opt /usr
  node connect "$dir" "${client:?}" "$2"
  echo "$node_ipv4 ${node_dns_name:?}" >>"$dir/hosts"
  # A kubelet finds its address by this route. The hub has none that leads out of the lab.
  "${run[@]}" ip route add default via 10.99.0.1
  # For its answers to an API server, which is a pod.
  "${run[@]}" ip route add "${pod_networks[0]:?}" via "$node_ipv4"
  # The machine's own settings are not this worker's.
  for folder in /etc/{cni,containerd,kubernetes,selinux,sysctl.d,systemd/system} /opt/cni; do
    "${run[@]}" mount --mkdir -t tmpfs -o mode=755 tmpfs "$folder"
  done
  "${run[@]}" touch /run/lab-worker
  "${run[@]}" install --target-directory /usr/local/bin "$files"/bin/*
  "${run[@]}" cp "$files/units/containerd.service" /etc/systemd/system
  "${run[@]}" cp "$checkout/lab/config/containerd.toml" /etc/containerd/config.toml
  mkdir "$dir/lib/lab"
  ln -s "$files" "$dir/lib/lab/worker"
  ln -s "${programs:?}" "$dir/lib/lab/programs"
  ln -s "$(cni_plugins)" "$dir/lib/lab/cni-plugins"

  "${run[@]}" systemctl start containerd
  await containerd "${run[@]}" ctr --connect-timeout 1s version
  for tarball in "$images"/cluster/{busybox,coredns}.tar "$images"/workers/*.tar; do
    "${run[@]}" ctr --namespace k8s.io images import - <"$tarball" >/dev/null
  done
  "${run[@]}" ctr --namespace k8s.io images tag lab.test/busybox:1 registry.k8s.io/pause:3.10 >/dev/null
  "${run[@]}" systemctl stop containerd
}
