# shellcheck shell=bash
# What is worth reading after a failure, kept where it outlives the lab.

evidence_root=${checkout:?}/target/lab-failure

# keep_evidence NAME
keep_evidence() {
  local evidence=$evidence_root/$1 logs kubectl=(in_lab kubectl --request-timeout 10s)
  [[ $1 =~ ^[A-Za-z0-9][A-Za-z0-9._-]*$ ]] || fail "'$1' is no name for a folder. Use letters, digits, '.', '_' and '-'."
  [ -d "${lab:?}" ] || return 0
  rm -rf "$evidence"
  mkdir -p "$evidence"
  if "${kubectl[@]}" get --raw /readyz &>/dev/null; then
    "${kubectl[@]}" get nodes,pods,services,persistentvolumeclaims --all-namespaces --output wide &>"$evidence/overview.txt"
    "${kubectl[@]}" get events --all-namespaces --sort-by .metadata.creationTimestamp &>"$evidence/events.txt"
    "${kubectl[@]}" get pods --all-namespaces --output yaml &>"$evidence/pods.yaml"
    "${kubectl[@]}" get hostedclusters,hostedcontrolplanes,nodepools --all-namespaces --output yaml &>"$evidence/clusters.yaml"
  fi
  for logs in "$lab"/*/log; do
    # The folder "containers" only links to the logs in "pods".
    tar --create --directory "$lab" --exclude containers "${logs#"$lab"/}" 2>/dev/null | tar --extract --directory "$evidence"
  done
  step "Logs, pods and events are in $evidence"
}
