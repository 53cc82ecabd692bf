# shellcheck shell=bash
# Images made of this machine's programs, as tarballs in the user's cache. No registry is asked.

# The name that control planes ask for. The program inside is the lab's, which may be older.
etcd_image=registry.k8s.io/etcd:3.6.5-0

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

# pack ROOT NAME [COMMAND...]: turns ROOT into ROOT.tar, an image of one layer in the format of `docker save`.
pack() {
  local root=$1 name=$2 parts=$1.parts digest
  shift 2
  install -d -m 1777 "$root/tmp"
  mkdir "$parts"
  tar --create --xattrs --xattrs-include security.capability --directory "$root" --file "$parts/layer.tar" .
  digest=$(sha256sum "$parts/layer.tar")
  jq --null-input --arg architecture "$(architecture)" --arg layer "sha256:${digest%% *}" --args '{
      architecture: $architecture, os: "linux", rootfs: {type: "layers", diff_ids: [$layer]},
      config: {Env: ["PATH=/usr/local/bin:/bin:/opt/java/bin", "LANG=C.UTF-8"], Cmd: $ARGS.positional}}' -- "$@" >"$parts/config.json"
  jq --null-input --arg name "$name" '[{Config: "config.json", RepoTags: [$name], Layers: ["layer.tar"]}]' \
    >"$parts/manifest.json"
  tar --create --directory "$parts" --file "$root.tar" manifest.json config.json layer.tar
  rm -rf "$root" "$parts"
}

assemble_cluster_images() {
  local dir=$1 name applet
  for name in kube-apiserver kube-controller-manager kube-scheduler; do
    add_programs "$dir/$name" "${programs:?}/$name"
    # As in the official image. A container that drops this capability cannot start the program.
    [ "$name" != kube-apiserver ] || setcap cap_net_bind_service=+ep "$dir/$name/usr/local/bin/$name"
    pack "$dir/$name" "registry.k8s.io/$name:${kubernetes_version:?}"
  done

  add_programs "$dir/etcd" "$programs"/{etcd,etcdctl}
  pack "$dir/etcd" $etcd_image

  add_programs "$dir/coredns" "$programs/coredns"
  pack "$dir/coredns" lab.test/coredns:1

  # For tests' own pods. Its command waits to be stopped, so it serves as every pod's sandbox too.
  add_programs "$dir/busybox" "$(type -P busybox)"
  mkdir "$dir/busybox/bin"
  for applet in $(busybox --list); do ln -s /usr/local/bin/busybox "$dir/busybox/bin/$applet"; done
  pack "$dir/busybox" lab.test/busybox:1 sh -c 'trap exit TERM INT; sleep 2147483647 & wait'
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

# Sets $images to a directory with java.tar and cluster/*.tar, named after all that they are made of.
assemble_images() {
  local jdk inputs
  jdk=$(base_jdk)
  inputs=$(cat "${BASH_SOURCE[0]}" "$jdk/release" <(stat -c '%n %s %Y' "$programs"/*) | sha256sum)
  images=${cache:?}/lab/images/${inputs:0:12}
  mkdir -p "$cache/lab/images"
  (
    flock 9
    [ ! -d "$images" ] || exit 0
    step "Assembling images of Kubernetes and of $jdk"
    umask 022
    rm -rf "$images.partial"
    assemble_cluster_images "$images.partial/cluster"
    assemble_java_base "$images.partial/java" "$jdk"
    mv "$images.partial" "$images"
  ) 9>"$cache/lab/images/.lock"
}
