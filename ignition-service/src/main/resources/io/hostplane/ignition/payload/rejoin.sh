# shellcheck shell=sh disable=SC2154 # It follows functions.sh, which sets the variables.
# With --rejoin, a node that has joined before gets the present CAs and bootstraps anew.

certificates=/var/lib/kubelet/pki

runs_units() {
  [ -z "$root" ]
}

# within SECONDS COMMAND...
within() {
  left=$1
  shift
  until "$@"; do
    [ "$left" -gt 0 ] || return 1
    left=$((left - 1))
    sleep 1
  done
}

# begin_rejoin CA_PATH KUBECONFIG_PATH. Files are put aside from here on, so that a failed download changes nothing.
begin_rejoin() {
  need base64 cmp systemctl
  [ -n "$root" ] || [ "$(id -u)" = 0 ] || fail "Run this as root."
  [ -d "$root$certificates" ] || fail "This host has never joined: it has no $certificates. Use --format cloud-init in place of --rejoin."
  authorities_path=$1
  bootstrap_path=$2
  make_work
  node_root=$root
  root=$work/aside
}

finish_rejoin() {
  root=$node_root
  for path in "$authorities_path" "$bootstrap_path"; do
    [ -s "$work/aside$path" ] || fail "The pool's spec.config takes $path out of the payload. Remove that entry."
  done
  for path in "$authorities_path" "$bootstrap_path"; do
    mv "$work/aside$path" "$content"
    put_file "$path" overwrite ''
  done

  # Stopped first, or it might store a renewed certificate and never use the token.
  if runs_units; then systemctl stop kubelet.service; fi
  rm -f "$root/etc/kubernetes/kubelet.conf" "$root$certificates"/kubelet-client-*.pem "$root$certificates"/kubelet-server-*.pem
  runs_units || return 0
  systemctl start kubelet.service
  # A kubelet that is locked out would start no container again.
  within 120 test -s "$root$certificates/kubelet-client-current.pem" ||
    fail "The kubelet has no new certificate after 2 minutes. Its containers run on. See 'journalctl -u kubelet', and run this again."
  stop_containers || echo "hostplane: Neither ctr nor crictl could stop the containers. Restart this node's pods, or they keep the old CAs." >&2
  echo "hostplane: This node has rejoined."
}

# The kubelet starts them again, and they read the CAs anew. The pods' sandboxes stay, and with them their addresses.
stop_containers() {
  if containers=$(ctr --namespace k8s.io containers list --quiet 'labels."io.cri-containerd.kind"==container' 2>/dev/null) &&
    [ -n "$containers" ]; then
    signal_containers SIGTERM
    within 30 containers_ended || signal_containers SIGKILL
  elif containers=$(crictl ps --quiet 2>/dev/null); then
    # shellcheck disable=SC2086 # One word for each.
    [ -z "$containers" ] || crictl stop --timeout 30 $containers >/dev/null
  else
    # containerd may simply have none.
    ctr version >/dev/null 2>&1
  fi
}

signal_containers() {
  for container in $containers; do
    # It may have ended by itself.
    ctr --namespace k8s.io tasks kill --signal "$1" "$container" 2>/dev/null || true
  done
}

containers_ended() {
  ! ctr --namespace k8s.io tasks list --quiet | grep -qxF -e "$containers"
}
