# shellcheck shell=bash
# Images made of this machine's programs, as tarballs in the user's cache. No registry is asked.

# The names that Hostplane asks for. The programs inside are the lab's, which may be older.
# Each etcd's second name is the one that the previous release asks for.
etcd_images="registry.k8s.io/etcd:3.6.16-0 registry.k8s.io/etcd:3.6.5-0"
earlier_etcd_images="registry.k8s.io/etcd:3.5.34-0 registry.k8s.io/etcd:3.5.24-0"
coredns_image=registry.k8s.io/coredns/coredns:v1.12.1
konnectivity_version=v0.34.0

architecture() {
  case $(uname -m) in
    x86_64) echo amd64 ;;
    aarch64) echo arm64 ;;
    *) fail "The lab runs on amd64 and arm64, not on $(uname -m)." ;;
  esac
}

# add_libraries ROOT FILE...: copies what the files link to, unless it lies in ROOT.
add_libraries() {
  local root=$1
  shift
  {
    # Some Go programs need the loader though ldd calls them static.
    ldd /bin/sh | grep /ld-
    ldd "$@" 2>/dev/null || true
  } | awk -v root="$root" '/\(0x/ && $(NF - 1) ~ /^\// && index($0, root) == 0 { print $(NF - 1) }' | sort -u |
    xargs cp --dereference --parents --target-directory "$root"
}

# add_programs ROOT FILE...
add_programs() {
  local root=$1
  shift
  install -D --target-directory "$root/usr/local/bin" "$@"
  add_libraries "$root" "$@"
}

# pack ROOT "NAME..." [COMMAND...]: turns ROOT into ROOT.tar, an image of one layer in the format of `docker save`.
pack() {
  local root=$1 name=$2 parts=$1.parts digest
  shift 2
  install -d -m 1777 "$root/tmp"
  mkdir "$parts"
  tar --create --xattrs --xattrs-include security.capability --directory "$root" --file "$parts/layer.tar" .
  digest=$(sha256sum "$parts/layer.tar")
  jq --null-input --arg architecture "$(architecture)" --arg layer "sha256:${digest%% *}" --args '{
      architecture: $architecture, os: "linux", rootfs: {type: "layers", diff_ids: [$layer]},
      config: {Env: ["PATH=/usr/local/bin:/bin:/opt/java/bin", "LANG=C.UTF-8"], Entrypoint: $ARGS.positional}}' -- "$@" >"$parts/config.json"
  jq --null-input --arg name "$name" '[{Config: "config.json", RepoTags: ($name | split(" ")), Layers: ["layer.tar"]}]' \
    >"$parts/manifest.json"
  tar --create --directory "$parts" --file "$root.tar" manifest.json config.json layer.tar
  rm -rf "$root" "$parts"
}

assemble_server_images() {
  local dir=$1 name
  for name in kube-apiserver kube-controller-manager kube-scheduler; do
    add_programs "$dir/$name" "${programs:?}/$name"
    # As in the official image. A container that drops this capability cannot start the program.
    [ "$name" != kube-apiserver ] || setcap cap_net_bind_service=+ep "$dir/$name/usr/local/bin/$name"
    pack "$dir/$name" "registry.k8s.io/$name:${kubernetes_version:?}"
  done
}

assemble_cluster_images() {
  local dir=$1 applet
  assemble_server_images "$dir"

  add_programs "$dir/earlier-etcd" "${earlier_etcd:?}"/{etcd,etcdctl}
  pack "$dir/earlier-etcd" "$earlier_etcd_images"
  # From 3.6 on, etcdutl alone restores a snapshot.
  add_programs "$dir/etcd" "${etcd:?}"/{etcd,etcdutl}
  pack "$dir/etcd" "$etcd_images"

  add_programs "$dir/coredns" "$programs/coredns"
  pack "$dir/coredns" $coredns_image coredns

  add_programs "$dir/haproxy" "$(type -P haproxy)"
  pack "$dir/haproxy" lab.test/haproxy:1

  # For tests' own pods. Its command waits to be stopped, so it serves as every pod's sandbox too.
  add_programs "$dir/busybox" "$(type -P busybox)"
  mkdir "$dir/busybox/bin"
  for applet in $(busybox --list); do ln -s /usr/local/bin/busybox "$dir/busybox/bin/$applet"; done
  pack "$dir/busybox" lab.test/busybox:1 sh -c 'trap exit TERM INT; sleep 2147483647 & wait'
}

assemble_kube_proxy_image() {
  local root=$1 multi name
  multi=$(readlink -f "$(type -P iptables)")
  add_programs "$root" "$(type -P busybox)" "$multi" "${checkout:?}/tests/lab/worker/kube-proxy"
  install -D "$programs/kube-proxy" "$root/usr/libexec/kube-proxy"
  for name in ip{,6}tables{,-save,-restore}; do ln -s "${multi##*/}" "$root/usr/local/bin/$name"; done
  mkdir "$root/bin"
  ln -s /usr/local/bin/busybox "$root/bin/sh"
  # iptables loads these as a rule needs them.
  cp --archive --parents /usr/lib*/{,*/}xtables "$root" 2>/dev/null || true
  add_libraries "$root" "$programs/kube-proxy" /usr/lib*/{,*/}xtables/*.so
  pack "$root" "registry.k8s.io/kube-proxy:$kubernetes_version"
}

# No package holds konnectivity, so the lab has it only where it is on PATH.
assemble_konnectivity_image() {
  local root=$1 name=${1##*/} program
  program=$(type -P "$name") || return 0
  install -D "$program" "$root/$name"
  add_libraries "$root" "$program"
  pack "$root" "registry.k8s.io/kas-network-proxy/$name:$konnectivity_version"
}

# In the layout of the makers' download sites. tests/lab/config/values.yaml leads there.
assemble_mirror() {
  local kubelet cni file
  kubelet=$1/kubelet/$kubernetes_version/bin/linux/$(architecture)/kubelet
  cni=$1/cni/v1.0.0/cni-plugins-linux-$(architecture)-v1.0.0.tgz
  install -D "$programs/kubelet" "$kubelet"
  mkdir -p "${cni%/*}"
  tar --create --gzip --directory "$(cni_plugins)" --file "$cni" bridge host-local loopback
  for file in "$kubelet" "$cni"; do sha256sum <"$file" >"$file.sha256"; done
}

# A copy, because not every JDK has what jlink needs.
assemble_java_base() {
  local root=$1 jdk=$2
  mkdir -p "$root/opt/java"
  tar --create --dereference --ignore-failed-read --directory "$jdk" --exclude src.zip --exclude ct.sym \
    --exclude 'classes_*.jsa' bin/java conf lib release | tar --extract --directory "$root/opt/java"
  add_libraries "$root" "$root"/opt/java/{bin/java,lib/*.so,lib/server/*.so}
  pack "$root" lab.test/java:1
}

# Sets $images to a directory with java.tar, cluster/*.tar, earlier/*.tar, workers/*.tar and mirror/, named after all that they are made of.
assemble_images() {
  local jdk etcd earlier_etcd inputs konnectivity
  jdk=$(base_jdk)
  etcd=$(etcd_of "${etcd_suite:?}")
  earlier_etcd=$(etcd_of "${earlier_etcd_suite:?}")
  mapfile -t konnectivity < <(type -P proxy-server proxy-agent)
  inputs=$(cat "${BASH_SOURCE[0]}" "$checkout/tests/lab/worker/kube-proxy" "$jdk/release" \
    <(stat -L -c '%n %s %Y' "$programs"/* "$etcd"/* "$earlier_etcd"/* "${konnectivity[@]}") | sha256sum)
  images=${cache:?}/lab/images/${inputs:0:12}
  mkdir -p "$cache/lab/images"
  (
    flock 9
    [ ! -d "$images" ] || exit 0
    step "Assembling images of Kubernetes and of $jdk"
    umask 022
    rm -rf "$images.partial"
    assemble_cluster_images "$images.partial/cluster"
    assemble_konnectivity_image "$images.partial/cluster/proxy-server"
    assemble_konnectivity_image "$images.partial/workers/proxy-agent"
    assemble_kube_proxy_image "$images.partial/workers/kube-proxy"
    assemble_mirror "$images.partial/mirror"
    with_earlier_version assemble_mirror "$images.partial/mirror"
    with_earlier_version assemble_server_images "$images.partial/earlier"
    assemble_java_base "$images.partial/java" "$jdk"
    mv "$images.partial" "$images"
  ) 9>"$cache/lab/images/.lock"
}
