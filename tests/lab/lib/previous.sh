# shellcheck shell=bash
# The previous release in the lab: its own images, chart and values. UpgradeLab upgrades it to the checkout.

# Both releases may have the same version, and the upgrade has to replace the pods.
previous_tag=previous

# Sets $release to the previous release's directory, and $previous_images to that of its images.
build_previous_images() {
  local modules service
  release=$("${checkout:?}/.ci/previous-release")
  previous_images=${images:?}/previous-${release##*/}
  modules=$(cd "$release" && printf '%s,' ./*-service)
  (
    flock 9
    [ ! -d "$previous_images" ] || exit 0
    step "Building the previous release's images"
    checkout=$release maven --quiet --projects "${modules%,}" -Pimages -Dmaven.test.skip "-Dimage.tag=$previous_tag" \
      "-Dimage.base=tar://$images/java.tar" "-Dimage.platforms=linux/$(architecture)" package
    for service in "$release"/*-service; do
      install -D "$service/target/jib-image.tar" "$previous_images.partial/${service##*/}.tar"
    done
    mv "$previous_images.partial" "$previous_images"
  ) 9>"$release/.images.lock"
}

install_previous_release() {
  local release previous_images service replicas=()
  build_previous_images
  import_images "$previous_images"/*.tar
  step "Installing the previous release"
  # One replica of each service, since starting them takes much of the test's time.
  for service in "$release"/*-service; do replicas+=(--set "services.${service##*/}.replicas=1"); done
  interruptible in_lab helm install hostplane "$release/charts/hostplane" --namespace hostplane \
    --values "$release/lab/config/values.yaml" --set "image.tag=$previous_tag" "${replicas[@]}" \
    --wait --timeout 4m >/dev/null
}
