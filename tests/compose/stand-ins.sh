# shellcheck shell=bash
# In place of the three images that a user pulls: images of the same names, made of this machine's programs.

# add_tools ROOT NAME...
add_tools() {
  local root=$1 name
  shift
  for name in "$@"; do add_programs "$root" "$(type -P "$name")"; done
  install -d -m 1777 "$root/tmp"
}

# import_image ROOT NAME [INSTRUCTION...]
import_image() {
  local root=$1 name=$2 changes=("${@:3}")
  tar --create --directory "$root" . | docker import "${changes[@]/#/--change=}" - "$name" >/dev/null
}

# The Maven image is the Java one with more in it. Its repository is the machine's, served in the node, and the
# Kubernetes programs on its PATH take the place of the download.
import_java_and_maven() {
  local root=${work:?}/java jdk environment='ENV PATH=/usr/local/bin:/opt/java/bin:/opt/maven/bin JAVA_HOME=/opt/java'
  jdk=$(base_jdk)
  add_tools "$root" sh cksum dirname find install mkdir mv readlink rm setsid sleep tail tr uname
  ln -s usr/local/bin "$root/bin"
  mkdir -p "$root/opt/java"
  tar --create --dereference --ignore-failed-read --exclude src.zip --directory "$jdk" bin conf lib release |
    tar --extract --directory "$root/opt/java"
  add_libraries "$root" "$root"/opt/java/{bin/java,lib/*.so,lib/server/*.so}
  import_image "$root" "$(base_image eclipse-temurin)" "$environment"

  add_tools "$root" expr gzip ls tar "${kubernetes:?}"/*
  mkdir -p "$root/opt/maven/conf"
  cp --recursive --dereference "$(dirname "$(readlink -f "$(type -P mvn)")")"/../{bin,boot,lib} "$root/opt/maven"
  mkdir "$root/opt/maven/conf/logging"
  cat >"$root/opt/maven/conf/settings.xml" <<XML
<settings>
  <localRepository>/tmp/repository</localRepository>
  <mirrors>
    <mirror><id>lab</id><mirrorOf>*</mirrorOf><url>http://${bridge_address:?}:8080</url></mirror>
  </mirrors>
</settings>
XML
  daemon busybox httpd -f -p "$bridge_address:8080" -h "${maven_repository:?}"
  import_image "$root" "$(base_image maven)" "$environment"
}

base_image() {
  grep --only-matching --perl-regexp "^FROM \K$1:\S+" "${checkout:?}/packaging/compose/Dockerfile"
}

import_minio() {
  local root=$work/minio
  add_tools "$root" curl "${programs:?}/minio"
  import_image "$root" "$(docker compose config --images | grep minio)" 'ENV PATH=/usr/local/bin HOME=/tmp' 'ENTRYPOINT ["minio"]'
}

import_stand_ins() {
  step "Assembling the base images"
  import_java_and_maven
  import_minio
}
