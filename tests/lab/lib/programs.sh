# shellcheck shell=bash
# The programs that Debian lacks, kept in the user's cache: from PATH where they fit, else from conda-forge.

kubernetes_version=v1.34.3
# For upgrades.
earlier_version=v1.33.4
java_version=25
programs=${cache:?}/lab/programs/$kubernetes_version

declare -A conda_packages=(
  [kube-apiserver]=kubernetes-server==${kubernetes_version#v}
  [kube-controller-manager]=kubernetes-server==${kubernetes_version#v}
  [kube-scheduler]=kubernetes-server==${kubernetes_version#v}
  [kubelet]=kubernetes-node==${kubernetes_version#v}
  [kube-proxy]=kubernetes-node==${kubernetes_version#v}
  [kubeadm]=kubernetes-node==${kubernetes_version#v}
  [kubectl]=kubernetes-client==${kubernetes_version#v}
  [coredns]=coredns
  [helm]=kubernetes-helm
  [minio]=minio-server
  [actionlint]=actionlint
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

# conda_create PREFIX WHAT_ELSE_TO_DO PACKAGE...
conda_create() {
  local prefix=$1 alternative=$2 tool
  shift 2
  tool=$(type -P micromamba || type -P mamba || type -P conda) ||
    fail "$alternative, or install micromamba, and the lab gets what is missing from conda-forge."
  step "Getting from conda-forge: $*"
  rm -rf "$prefix"
  "$tool" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@" >&2 ||
    fail "$tool could not install $*. $alternative."
}

install_from_conda_forge() {
  local name packages prefix=$programs/.environment
  mapfile -t packages < <(for name in "$@"; do echo "${conda_packages[$name]}"; done | sort -u)
  conda_create "$prefix" "Put $* on PATH (Kubernetes' own at $kubernetes_version)" "${packages[@]}"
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

# Runs a command with $programs and $kubernetes_version set to the earlier version's.
with_earlier_version() {
  local kubernetes_version=$earlier_version name
  local programs=$cache/lab/programs/$kubernetes_version
  local -A conda_packages=([kubelet]=kubernetes-node==${kubernetes_version#v})
  for name in kube-apiserver kube-controller-manager kube-scheduler; do
    conda_packages[$name]=kubernetes-server==${kubernetes_version#v}
  done
  install_programs
  "$@"
}

# Prints the home of a JDK of the images' Java version. Maven may well run on an older one.
base_jdk() {
  local jdk prefix=$cache/lab/jdk-$java_version
  for jdk in "${JAVA_HOME:-}" /usr/lib/jvm/*; do
    if grep -qs "^JAVA_VERSION=\"${java_version}[.\"]" "$jdk/release"; then
      echo "$jdk"
      return
    fi
  done
  mkdir -p "$cache/lab"
  (
    flock 9
    [ ! -e "$prefix/.complete" ] || exit 0
    conda_create "$prefix" "Put a JDK $java_version in /usr/lib/jvm or JAVA_HOME" "openjdk=$java_version"
    touch "$prefix/.complete"
  ) 9>"$prefix.lock" && echo "$prefix/lib/jvm"
}
