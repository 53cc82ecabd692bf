# shellcheck shell=bash
# A second node of the management cluster, in a zone of its own. It has the guests' images, and not the services'.

second_node='management-2'
second=${lab:?}/$second_node
node_monitor_pid=/run/node-monitor.pid

# The functions for the first node serve this one too, under these variables.
# shellcheck disable=SC2034 # They read them.
on_second() {
  local management=$second node_ipv4=10.99.0.11 node_ipv6=fd00:99::11 pod_networks=(10.244.1.0/24 fd00:244:0:1::/64)
  "$@"
}

copy_credentials() {
  mkdir "$second/lib/lab/pki"
  cp "${management:?}/lib/lab/pki/ca.crt" "$second/lib/lab/pki"
  cp "$management/lib/lab/super-admin.conf" "$second/lib/lab"
  on_node kubeadm kubeconfig user --config "${config:?}/kubeadm.yaml" --org system:nodes \
    --client-name "system:node:$second_node" >"$second/lib/lab/kubelet.conf" 2>"$second/log/kubeadm.log"
}

add_second_node() {
  local first=$management
  [ ! -e "$second" ] || fail "The lab has a second node. Remove it with: tests/lab/run second-node remove"
  on_second create_management_node
  on_second route_pods "$first"
  route_pods "$second"
  copy_credentials
  on_second start_containerd
  on_second import_images "$first"/lib/lab/images/cluster/{busybox,etcd,kube-*}.tar
  on_second start_kubelet lab-2
  on_second create_volumes $second_node
  in_lab kubectl wait node/$second_node --for condition=Ready --timeout 2m >/dev/null
  await "the node to take pods" has_no_taint
}

has_no_taint() {
  local taints
  taints=$(in_lab kubectl get node $second_node --output 'jsonpath={.spec.taints}') && [ -z "$taints" ]
}

# Kubernetes takes 50 s to give a node up. Until the node is removed, a second node controller does so in 12 s.
kill_second_node() {
  node power-off "$second"
  # shellcheck disable=SC2016 # The inner shell expands them.
  node start "$management" node-monitor "${lab_environment[@]:?}" sh -c 'echo $$ >"$0"; exec "$@"' $node_monitor_pid \
    kube-controller-manager --kubeconfig="$config/controller-manager.conf" --leader-elect=false --secure-port=0 \
    --use-service-account-credentials --controllers=node-lifecycle-controller \
    --node-monitor-grace-period=12s --node-monitor-period=1s
}

remove_second_node() {
  # shellcheck disable=SC2016 # The inner shell expands them.
  on_node sh -c '[ ! -e "$0" ] || { kill "$(cat "$0")"; rm "$0"; }' $node_monitor_pid
  node destroy "$second"
  in_lab kubectl delete node/$second_node persistentvolume/$second_node --ignore-not-found --wait=false >/dev/null
  # Kubernetes would do so within a minute.
  in_lab kubectl delete pods --all-namespaces --field-selector spec.nodeName=$second_node --force --wait=false &>/dev/null
}
