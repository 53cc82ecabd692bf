# shellcheck shell=bash
# A release, as packaging/distribution/release makes it: published to a real registry on loopback, checked, and installed from there.

release_version=1.2.3-lab.1
release_files=${checkout:?}/target/release
scratch=$checkout/target/lab-release
architectures=(amd64 arm64)
manifest_type=application/vnd.docker.distribution.manifest.v2+json
list_type=application/vnd.docker.distribution.manifest.list.v2+json

# configure_registry ADDRESS
configure_registry() {
  jq --null-input --arg data "$scratch/data" --arg addr "$1" \
    '{version: "0.1", storage: {filesystem: {rootdirectory: $data}}, http: {$addr}}' >"$scratch/config.yaml"
}

# Sets $registry. This one is outside the lab, since the release's build needs the network.
start_registry() {
  configure_registry 127.0.0.1:0
  docker-registry serve "$scratch/config.yaml" &>"$scratch/registry.log" &
  await "the registry" grep 'listening on' "$scratch/registry.log"
  registry=$(grep -oP 'listening on \K127\.0\.0\.1:\d+' "$scratch/registry.log")
}

request() {
  curl --silent --show-error --fail --noproxy '*' --header "Accept: $list_type, $manifest_type" "$@"
}

digest() {
  echo "sha256:$(sha256sum <"$1" | cut -c1-64)"
}

# descriptor FILE MEDIA_TYPE
descriptor() {
  jq --null-input --arg mediaType "$2" --arg digest "$(digest "$1")" --argjson size "$(wc -c <"$1")" '$ARGS.named'
}

put_blob() {
  local upload
  upload=$(request --request POST --write-out '%{header_json}' "http://$registry/v2/base/blobs/uploads/" | jq -r '.location[0]')
  request --upload-file "$1" "$upload&digest=$(digest "$1")"
}

# put_manifest FILE MEDIA_TYPE REFERENCE
put_manifest() {
  request --upload-file "$1" --header "Content-Type: $2" "http://$registry/v2/base/manifests/$3"
}

# Prints the platform's entry for the list of manifests. The machine's own has the lab's JDK, and the other a marker file.
push_base_platform() {
  local architecture=$1 dir=$scratch/$1
  mkdir "$dir"
  tar --extract --directory "$dir" --file "${images:?}/java.tar"
  if [ "$architecture" != "$(architecture)" ]; then
    echo "$architecture" >"$dir/platform"
    tar --create --directory "$dir" --file "$dir/layer.tar" platform
  fi
  gzip --keep --fast "$dir/layer.tar"
  jq --arg architecture "$architecture" --arg layer "$(digest "$dir/layer.tar")" \
    '.architecture = $architecture | .rootfs.diff_ids = [$layer]' "$dir/config.json" >"$dir/config"
  jq --null-input --arg mediaType $manifest_type \
    --argjson config "$(descriptor "$dir/config" application/vnd.docker.container.image.v1+json)" \
    --argjson layer "$(descriptor "$dir/layer.tar.gz" application/vnd.docker.image.rootfs.diff.tar.gzip)" \
    '{schemaVersion: 2, $mediaType, $config, layers: [$layer]}' >"$dir/manifest"
  put_blob "$dir/layer.tar.gz"
  put_blob "$dir/config"
  put_manifest "$dir/manifest" $manifest_type "$(digest "$dir/manifest")"
  descriptor "$dir/manifest" $manifest_type | jq --arg architecture "$architecture" '.platform = {os: "linux", $architecture}'
}

push_base() {
  local architecture
  for architecture in "${architectures[@]}"; do push_base_platform "$architecture"; done >"$scratch/entries"
  jq --slurp --arg mediaType $list_type '{schemaVersion: 2, $mediaType, manifests: .}' "$scratch/entries" >"$scratch/list"
  put_manifest "$scratch/list" $list_type 1
}

# expect WHAT EXPECTED JSON FILTER
expect() {
  local actual
  actual=$(jq --raw-output "$4" <<<"$3")
  [ "$actual" = "$2" ] || fail "$1 is '$actual', not '$2'."
}

check_image() {
  local service=$1 url=http://$registry/v2/team/$1 list architecture reference manifest config
  list=$(request "$url/manifests/$release_version")
  grep -qxF "$registry/team/$service:$release_version@$(digest <(printf %s "$list"))" "$release_files/images.txt" ||
    fail "images.txt lacks the digest of $service."
  expect "The list of $service's platforms" "${architectures[*]}" "$list" '[.manifests[]?.platform.architecture] | sort | join(" ")'
  for architecture in "${architectures[@]}"; do
    reference=$(jq -r --arg wanted "$architecture" '.manifests[] | select(.platform.architecture == $wanted).digest' <<<"$list")
    manifest=$(request "$url/manifests/$reference")
    config=$(request "$url/blobs/$(jq -r .config.digest <<<"$manifest")")
    expect "The first layer of $service for $architecture" "$(digest "$scratch/$architecture/layer.tar.gz")" "$manifest" '.layers[0].digest'
    expect "The architecture of $service for $architecture" "$architecture" "$config" .architecture
    expect "The user of $service for $architecture" 1001 "$config" .config.User
  done
}

check_files() {
  local name=hostplane-$release_version sbom jar
  (cd "$release_files" && sha256sum --check --quiet SHA256SUMS)
  [ "$(wc -l <"$release_files/SHA256SUMS")" = 4 ] || fail "SHA256SUMS does not list four files."
  tar --extract --directory "$scratch" --file "$release_files/$name.tar.gz"
  [ -f "$scratch/$name/NOTICE" ] || fail "The archive lacks NOTICE."
  "$scratch/$name/hostplane" --version | grep -F "$release_version" >/dev/null || fail "The command has another version."

  sbom=$(jq --raw-output '.components[] | "\(.name)-\(.version)"' "$release_files/$name.cdx.json")
  ! grep -E '^(junit|hostplane-testing)' <<<"$sbom" || fail "The SBOM lists these, which only the tests use."
  for jar in "$scratch/$name"/lib/*-service-exec.jar; do
    # Hostplane's own jars have no version in their names, and Spring Boot's plugin adds its tools.
    ! jar --list --file "$jar" | sed -n 's|^BOOT-INF/lib/\(.*-[0-9].*\)\.jar$|\1|p' | grep -v jarmode | grep -vFf <(echo "$sbom") ||
      fail "The SBOM lacks these libraries of ${jar##*/}."
  done
}

publish_release() {
  local service command
  step "Publishing a release"
  rm -rf "$scratch"
  mkdir -p "$scratch"
  start_registry
  push_base
  command=(env "PATH=${programs:?}:$PATH" "$checkout/packaging/distribution/release" "v$release_version" "$registry/Team"
    --quiet "-Dimage.base=$registry/base:1" "-Djib.baseImageCache=$scratch/cache")
  interruptible "${command[@]}"
  for service in "${services[@]:?}"; do check_image "${service##*/}"; done
  check_files
  grep -q 'a release never changes' <("${command[@]}" 2>&1) || fail "The release could be published twice."
}

# The node serves the registry's files at the same address of its own loopback, from which containerd pulls without TLS.
install_release() {
  step "Installing the release from its registry"
  configure_registry "$registry"
  daemon docker-registry serve "$scratch/config.yaml"
  await "the node's registry" on_node curl --silent --fail "http://$registry/v2/"
  interruptible on_node helm install hostplane "oci://$registry/team/charts/hostplane" --version $release_version \
    --plain-http --kubeconfig "${lab:?}/kubeconfig" --namespace hostplane --values "$checkout/tests/lab/config/values.yaml" \
    --wait --timeout 4m >/dev/null
}
