# shellcheck shell=bash
# The programs that Debian lacks, kept in the user's cache: from PATH where they fit, else from conda-forge.

kubernetes_version=v1.34.3
programs=${cache:?}/lab/programs/$kubernetes_version

declare -A conda_packages=(
  [kube-apiserver]=kubernetes-server==${kubernetes_version#v}
  [kube-controller-manager]=kubernetes-server==${kubernetes_version#v}
  [kube-scheduler]=kubernetes-server==${kubernetes_version#v}
  [kubelet]=kubernetes-node==${kubernetes_version#v}
  [kube-proxy]=kubernetes-node==${kubernetes_version#v}
  [kubeadm]=kubernetes-node==${kubernetes_version#v}
  [kubectl]=kubernetes-client==${kubernetes_version#v}
  [etcd]='etcd>=3.4'
  [etcdctl]='etcd>=3.4'
  [coredns]=coredns
  [helm]=kubernetes-helm
)

# Kubernetes' own programs must have the lab's version.
fits() {
  case ${1##*/} in
    kubectl) "$1" version --client ;;
    kubeadm) "$1" version ;;
    kube*) "$1" --version ;;
    *) return 0 ;;
  esac 2>/dev/null | grep -wF "$kubernetes_version" >/dev/null
}

keep_program() {
  cp --dereference "$1" "$programs/.partial"
  mv "$programs/.partial" "$programs/${1##*/}"
}

install_from_conda_forge() {
  local tool name packages=() prefix=$programs/.environment
  for name in "$@"; do packages+=("${conda_packages[$name]}"); done
  tool=$(type -P micromamba || type -P mamba || type -P conda) ||
    fail "Missing: $*. Put them on PATH (Kubernetes' at $kubernetes_version), or install micromamba to get them from conda-forge."
  step "Getting from conda-forge: $*"
  rm -rf "$prefix"
  "$tool" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "${packages[@]}" >&2 ||
    fail "$tool could not install ${packages[*]}. Put these on PATH instead: $*"
  for name in "$@"; do keep_program "$prefix/bin/$name"; done
  rm -rf "$prefix"
}

install_programs() {
  mkdir -p "$programs"
  (
    flock 9
    missing=()
    for name in "${!conda_packages[@]}"; do
      [ ! -x "$programs/$name" ] || continue
      if found=$(type -P "$name") && fits "$found"; then keep_program "$found"; else missing+=("$name"); fi
    done
    [ ${#missing[@]} = 0 ] || install_from_conda_forge "${missing[@]}"
  ) 9>"$programs/.lock"
}
