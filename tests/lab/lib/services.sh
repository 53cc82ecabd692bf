# shellcheck shell=bash
# Hostplane's services in the lab: their images, by Jib, and the release "hostplane" in the namespace "hostplane".

# Every module named *-service.
services=("${checkout:?}"/*-service)

# The lab needs neither the executable jars nor the archive.
maven() {
  MAVEN_OPTS="${MAVEN_OPTS:-} -Djansi.noreset=true" interruptible \
    mvn --batch-mode --no-transfer-progress --file "$checkout/pom.xml" --also-make -Dquick \
    -Dspring-boot.repackage.skip -Dassembly.skipAssembly "$@"
}

build_service_images() {
  local modules
  assemble_images
  step "Building the services' images"
  modules=$(IFS=, && echo "${services[*]##*/}")
  maven --quiet --projects "$modules" -Pimages -DskipTests "-Dimage.base=tar://${images:?}/java.tar" \
    "-Dimage.platforms=linux/$(architecture)" package
}

import_service_images() {
  import_images "${services[@]/%//target/jib-image.tar}"
}

# install_chart [HELM_FLAG...]
install_chart() {
  step "Installing the chart"
  interruptible in_lab helm upgrade --install hostplane "$checkout/charts/hostplane" --namespace hostplane \
    --values "$checkout/tests/lab/config/values.yaml" --reset-then-reuse-values --wait --timeout 4m "$@" >/dev/null
}

# As docs/getting-started/install.md removes everything, so that the next installation is a first one.
remove_chart() {
  step "Removing the chart"
  interruptible in_lab helm uninstall hostplane --namespace hostplane >/dev/null
  interruptible in_lab kubectl delete validatingadmissionpolicybindings,validatingadmissionpolicies,crds,priorityclasses \
    --selector app.kubernetes.io/part-of=hostplane --timeout 2m >/dev/null
  interruptible in_lab kubectl delete namespace hostplane --timeout 2m >/dev/null
  in_lab kubectl apply --filename "$checkout/tests/lab/manifests/namespace.yaml" >/dev/null
}

# The images' tag stays the same, so nothing else would replace the pods.
restart_services() {
  in_lab kubectl --namespace hostplane delete pods --selector app.kubernetes.io/part-of=hostplane >/dev/null
}
