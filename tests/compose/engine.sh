# shellcheck shell=bash
# A Docker engine in a lab node. The node stands for the user's machine, and has no route out.

host=${work:?}/host
bridge_address=172.17.0.1

# With none of the caller's variables, which could name another engine, a proxy or other ports.
host_environment=(env --ignore-environment "PATH=${kubernetes:?}:$PATH" "HOME=$work/home")

on_host() {
  "${checkout:?}/tests/lab/node" exec "$host" "${host_environment[@]}" "$@"
}

daemon() {
  "$checkout/tests/lab/node" start "$host" "$1" "${host_environment[@]}" "$@"
}

docker() {
  on_host env COMPOSE_PROFILES=minio docker "$@"
}

start_engine() {
  step "Starting a Docker engine"
  install -D "${programs:?}/docker-compose" "$work/home/.docker/cli-plugins/docker-compose"
  "$checkout/tests/lab/node" create "$host"
  # The engine neither reads the machine's configuration nor leaves its key there.
  mkdir -p /etc/docker
  on_host mount -t tmpfs tmpfs /etc/docker
  daemon containerd --config "$checkout/tests/lab/config/containerd.toml"
  await containerd on_host ctr --connect-timeout 1s version
  daemon dockerd --containerd /run/containerd/containerd.sock --bip "$bridge_address/16"
  await "the Docker engine" docker info
}
