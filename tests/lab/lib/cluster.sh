# shellcheck shell=bash
# The management cluster. The node "management" runs all of it. The node "client" holds the bridge, and the tests
# run there. The addresses here are those in tests/lab/config and tests/lab/manifests.

client=${lab:?}/client
management=$lab/management
node_ipv4=10.99.0.10
node_ipv6=fd00:99::10
node_dns_name=api.lab.test
pod_networks=(10.244.0.0/24 fd00:244::/64)
service_networks=(10.96.0.0/16 fd00:96::/112)
# No package holds kube-router, so NetworkPolicies are enforced only where it is on PATH. The cluster then has IPv4
# alone, so that no traffic passes the plugin by in a family that it does not filter.
policy_plugin=$(type -P kube-router || true)
if [ -n "$policy_plugin" ]; then families=1; else families=2; fi
# As the management node sees them.
config=/var/lib/lab
pki=$config/pki

node() {
  "${checkout:?}/tests/lab/node" "$@"
}

# in_families IPV4 IPV6: those that the cluster has, as a flag's value.
in_families() {
  local IFS=,
  echo "${*:1:families}"
}

# No proxy is reachable from the lab.
lab_environment=(env -u http_proxy -u https_proxy -u all_proxy -u HTTP_PROXY -u HTTPS_PROXY -u ALL_PROXY
  "PATH=$client/lib/etcd:${programs:?}:$PATH")

in_lab() {
  node visit "$client" "${lab_environment[@]}" "KUBECONFIG=$lab/kubeconfig" "KUBECACHEDIR=$client/lib/kubectl" \
    "HOSTPLANE_LAB=$lab" "LAB_NODE_IPV4=$node_ipv4" "LAB_NODE_IPV6=$node_ipv6" "LAB_NODE_DNS_NAME=$node_dns_name" "$@"
}

on_node() {
  node exec "$management" "${lab_environment[@]}" "$@"
}

# The daemons live for minutes, and would spend much of that collecting garbage.
daemon() {
  node start "$management" "$1" "${lab_environment[@]}" GOGC=400 "$@"
}

cni_plugins() {
  local dir
  for dir in /usr/lib/cni /usr/libexec/cni /opt/cni/bin; do
    if [ -x "$dir/bridge" ]; then
      echo "$dir"
      return
    fi
  done
  return 1
}

require_cni_plugins() {
  cni_plugins >/dev/null || fail "Missing: the CNI plugins. On Debian: apt install containernetworking-plugins"
}

# route_pods DIR: lets that node reach the management node's pods.
route_pods() {
  node exec "$1" ip route replace "${pod_networks[0]}" via "$node_ipv4"
  node exec "$1" ip route replace "${pod_networks[1]}" via "$node_ipv6"
}

create_management_node() {
  local network
  node create "$management"
  node connect "$management" "$client" "${node_ipv4##*.}"
  on_node sysctl --quiet --write net.ipv4.ip_forward=1 net.ipv6.conf.all.forwarding=1 \
    net.ipv6.conf.default.accept_dad=0 net.bridge.bridge-nf-call-ip{,6}tables=1 ||
    fail "The kernel does not filter bridged traffic. Run: modprobe br_netfilter"
  # With no default route, the node needs one before kube-proxy's rules see a packet for a Service.
  for network in "${service_networks[@]}"; do on_node ip route add "$network" dev eth0; done
  route_pods "$client"

  cp --recursive "$checkout/tests/lab/config" "$management/lib/lab"
  jq --args '.plugins[0].ipam.ranges = [$ARGS.positional[] | [{subnet: .}]]' "${pod_networks[@]:0:families}" \
    <"$checkout/tests/lab/config/cni/pods.conflist" >"$management/lib/lab/cni/pods.conflist"
  ln -s "$(cni_plugins)" "$management/lib/lab/cni-plugins"
}

create_nodes() {
  mkdir -p "$(dirname "$lab")"
  mkdir -m 700 "$lab"
  node create "$client"
  create_management_node
  echo "$node_ipv4 $node_dns_name" | tee --append "$client/hosts" >>"$management/hosts"
  # Tests reach Services by their addresses, as they do pods.
  in_lab ip route add "${service_networks[0]}" via "$node_ipv4"
  in_lab ip route add "${service_networks[1]}" via "$node_ipv6"
}

create_credentials() {
  {
    on_node kubeadm init phase certs all --config $config/kubeadm.yaml
    on_node kubeadm init phase kubeconfig all --config $config/kubeadm.yaml --kubeconfig-dir $config
  } >"$management/log/kubeadm.log" 2>&1
  cp "$management/lib/lab/super-admin.conf" "$lab/kubeconfig"
}

start_api_server() {
  # It is on the lab's PATH, so the tests have etcd and etcdctl too.
  ln -s "$(etcd_of "${etcd_suite:?}")" "$client/lib/etcd"
  daemon etcd --data-dir=/run/etcd
  daemon kube-apiserver --etcd-servers=http://127.0.0.1:2379 --advertise-address=$node_ipv4 \
    --service-cluster-ip-range="$(in_families "${service_networks[@]}")" \
    --tls-cert-file=$pki/apiserver.crt --tls-private-key-file=$pki/apiserver.key --client-ca-file=$pki/ca.crt \
    --authorization-mode=Node,RBAC --enable-admission-plugins=NodeRestriction,OwnerReferencesPermissionEnforcement \
    --service-account-issuer=https://kubernetes.default.svc --service-account-key-file=$pki/sa.pub \
    --service-account-signing-key-file=$pki/sa.key --kubelet-preferred-address-types=InternalIP \
    --kubelet-client-certificate=$pki/apiserver-kubelet-client.crt --kubelet-client-key=$pki/apiserver-kubelet-client.key
}

start_controllers() {
  # A claim that misses its first chance waits for the binder's next round, by default 15 s.
  daemon kube-controller-manager --kubeconfig=$config/controller-manager.conf --leader-elect=false --secure-port=0 \
    --use-service-account-credentials --service-account-private-key-file=$pki/sa.key --root-ca-file=$pki/ca.crt \
    --flex-volume-plugin-dir=/run/flex-volumes --pvclaimbinder-sync-period=1s
  daemon kube-scheduler --kubeconfig=$config/scheduler.conf --leader-elect=false --secure-port=0
}

start_containerd() {
  daemon containerd --config $config/containerd.toml
  await containerd on_node ctr --connect-timeout 1s version
}

# start_kubelet ZONE: and kube-proxy.
start_kubelet() {
  daemon kubelet --config=$config/kubelet.yaml --kubeconfig=$config/kubelet.conf \
    --node-ip="$(in_families $node_ipv4 $node_ipv6)" --node-labels="topology.kubernetes.io/zone=$1"
  await "the node to register" in_lab kubectl get node "${management##*/}"
  # The size of the connection table is the machine's, so it stays.
  daemon kube-proxy --kubeconfig=$config/super-admin.conf --cluster-cidr="$(in_families "${pod_networks[@]}")" \
    --conntrack-max-per-core=0 --oom-score-adj=0
}

# Its firewall alone. By default it would also route, proxy Services and call EC2's metadata service.
start_policy_plugin() {
  [ -n "$policy_plugin" ] || return 0
  node start "$management" kube-router "${lab_environment[@]}" "$policy_plugin" --kubeconfig=$config/super-admin.conf \
    --run-firewall=true --run-router=false --run-service-proxy=false --enable-cni=false \
    --disable-source-dest-check=false --health-port=0 --hostname-override=management \
    --service-cluster-ip-range="${service_networks[0]}"
  await kube-router on_node iptables --list-rules KUBE-ROUTER-FORWARD
}

# tests/lab/config/values.yaml leads there.
start_bucket() {
  mkdir -p "$management/lib/minio/backups"
  node start "$management" minio "${lab_environment[@]}" MINIO_ROOT_USER=lab MINIO_ROOT_PASSWORD=only-in-the-lab \
    MINIO_BROWSER=off MINIO_UPDATE=off minio server --address=$node_ipv4:9000 --certs-dir=/run/minio /var/lib/minio
}

# import_images TARBALL...
import_images() {
  local tarball
  for tarball in "$@"; do on_node ctr --namespace k8s.io images import - <"$tarball" >/dev/null; done
}

start_cluster() {
  step "Starting the cluster"
  create_nodes
  create_credentials
  start_api_server
  start_containerd
  import_images "${images:?}"/{cluster,earlier}/*.tar
  await "the API server" in_lab kubectl get --raw /readyz
  start_controllers
  start_kubelet lab
  start_bucket
  in_lab kubectl apply --filename "$checkout/tests/lab/manifests" >/dev/null
  in_lab kubectl --namespace kube-system rollout status deployment/coredns --timeout 2m >/dev/null
  start_policy_plugin
}

# Removes every node in the lab's directory, so also those that tests have added.
remove_cluster() {
  local marker
  [ -e "$lab" ] || return 0
  for marker in "$lab"/*/cgroups; do
    [ ! -f "$marker" ] || node destroy "${marker%/*}" || return
  done
  rm -f "$lab/kubeconfig"
  rmdir "$lab" || fail "$lab holds files that are not the lab's, so it stays."
  step "The lab is removed"
}
