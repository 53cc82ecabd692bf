# Hostplane with nothing but Docker:
#
#   docker compose up --wait
#   kubectl --kubeconfig packaging/compose/kubeconfigs/demo.kubeconfig get namespaces
#
# docs/getting-started/compose.md has the rest.
name: hostplane

x-image: &image
  image: hostplane/compose:local
  pull_policy: never
  init: true
  read_only: true
  # The zstd library unpacks its native code here.
  tmpfs: ["/tmp:exec"]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped

x-member: &member
  <<: *image
  network_mode: service:network
  volumes: ["data:/data"]

x-health: &health
  interval: 2s
  timeout: 10s
  retries: 5
  start_period: 5m

x-service: &service
  <<: *member
  entrypoint:
    - java
    - -Xms72m
    - -Xmn16m
    - -XX:MinHeapFreeRatio=10
    - -XX:MetaspaceSize=128m
    - -XX:-UsePerfData
    - -Dsun.reflect.inflationThreshold=2000
    - -Djava.util.concurrent.ForkJoinPool.common.parallelism=4
    - -Xmx128m
    - -XX:+UseSerialGC
    - -XX:TieredStopAtLevel=1
    - -XX:+ExitOnOutOfMemoryError
    - -Daws.disableEc2Metadata=true
    - -Dspring.profiles.include=local
    - -Dhostplane.leader-election.namespace=hostplane
    - -jar
  depends_on:
    management: {condition: service_healthy}

services:
  # Holds the network namespace of all others, so that any of them can be replaced. A kubeconfig names 127.0.0.1 and
  # one port, inside and outside, so an API server's port is published under its own number.
  network:
    <<: *image
    build:
      context: .
      dockerfile: packaging/compose/Dockerfile
    command: [sleep, infinity]
    ports:
      - 127.0.0.1:${HOSTPLANE_PORT:-7443}:${HOSTPLANE_PORT:-7443}
      - 127.0.0.1:${HOSTPLANE_FIRST_GUEST_PORT:-7450}-${HOSTPLANE_LAST_GUEST_PORT:-7469}:${HOSTPLANE_FIRST_GUEST_PORT:-7450}-${HOSTPLANE_LAST_GUEST_PORT:-7469}
      - 127.0.0.1:${HOSTPLANE_IGNITION_PORT:-7444}:${HOSTPLANE_IGNITION_PORT:-7444}
      - 127.0.0.1:${HOSTPLANE_MINIO_PORT:-9000}:9000

  # etcd, the API server and the controller manager, with the CRDs and the services' roles.
  management:
    <<: *member
    command: [hostplane, container, management, --dir=/data, --ready-file=/tmp/ready, "--port=${HOSTPLANE_PORT:-7443}"]
    environment:
      KUBECONFIG: /data/management.kubeconfig
    stop_grace_period: 40s
    healthcheck:
      <<: *health
      test: test -e /tmp/ready && kubectl get --raw=/readyz

  # Only with COMPOSE_PROFILES=minio: nothing needs it, and its image may be withdrawn.
  minio:
    profiles: [minio]
    image: ${HOSTPLANE_MINIO_IMAGE:-quay.io/minio/minio:RELEASE.2025-09-07T16-13-09Z}
    network_mode: service:network
    restart: unless-stopped
    command: [server, /data, "--address=:9000"]
    environment:
      MINIO_ROOT_USER: hostplane
      MINIO_ROOT_PASSWORD: ${HOSTPLANE_MINIO_PASSWORD:-hostplane-local}
      MINIO_BROWSER: "off"
      MINIO_UPDATE: "off"
    volumes: ["minio:/data"]
    healthcheck:
      <<: *health
      test: [CMD, curl, --fail, --silent, "--noproxy", "*", "http://127.0.0.1:9000/minio/health/cluster"]

  hosted-cluster-service:
    <<: *service
    command:
      - /opt/hostplane/lib/hosted-cluster-service-exec.jar
      - --server.port=8081
      - --hostplane.kubernetes.kubeconfig=management/hosted-cluster-service.kubeconfig
    # The image has no curl.
    healthcheck:
      <<: *health
      test: kubectl --server=http://127.0.0.1:8081 get --raw=/actuator/health/readiness

  # The guests' processes run in this container.
  control-plane-service:
    <<: *service
    command:
      - /opt/hostplane/lib/control-plane-service-exec.jar
      - --server.port=8082
      - --hostplane.kubernetes.kubeconfig=management/control-plane-service.kubeconfig
      - --hostplane.processes.directory=guests
      - --hostplane.backup.directory=backups
      - --hostplane.processes.api-server-bind-address=0.0.0.0
      - --hostplane.processes.first-api-server-port=${HOSTPLANE_FIRST_GUEST_PORT:-7450}
      - --hostplane.processes.last-api-server-port=${HOSTPLANE_LAST_GUEST_PORT:-7469}
    healthcheck:
      <<: *health
      test: kubectl --server=http://127.0.0.1:8082 get --raw=/actuator/health/readiness

  guest-config-service:
    <<: *service
    command:
      - /opt/hostplane/lib/guest-config-service-exec.jar
      - --server.port=8083
      - --hostplane.kubernetes.kubeconfig=management/guest-config-service.kubeconfig
    healthcheck:
      <<: *health
      test: kubectl --server=http://127.0.0.1:8083 get --raw=/actuator/health/readiness

  ignition-service:
    <<: *service
    command:
      - /opt/hostplane/lib/ignition-service-exec.jar
      - --server.port=8084
      - --hostplane.kubernetes.kubeconfig=management/ignition-service.kubeconfig
      - --hostplane.ignition.address=127.0.0.1:${HOSTPLANE_IGNITION_PORT:-7444}
      - --hostplane.ignition.bind-address=0.0.0.0
      - --hostplane.ignition.port=${HOSTPLANE_IGNITION_PORT:-7444}
    healthcheck:
      <<: *health
      test: kubectl --server=http://127.0.0.1:8084 get --raw=/actuator/health/readiness

  bmac-service:
    <<: *service
    command:
      - /opt/hostplane/lib/bmac-service-exec.jar
      - --server.port=8085
      - --hostplane.kubernetes.kubeconfig=management/bmac-service.kubeconfig
    healthcheck:
      <<: *health
      test: kubectl --server=http://127.0.0.1:8085 get --raw=/actuator/health/readiness

  # Creates the demo cluster and writes the kubeconfigs. It stays, for `docker compose exec client kubectl`.
  client:
    <<: *member
    command:
      - hostplane
      - container
      - client
      - --dir=/data
      - --ready-file=/tmp/ready
      - --kubeconfigs=/kubeconfigs
      - --demo=${HOSTPLANE_DEMO:-true}
    environment:
      KUBECONFIG: /kubeconfigs/management.kubeconfig
    working_dir: /kubeconfigs
    volumes: ["data:/data:ro", "./packaging/compose/kubeconfigs:/kubeconfigs:z"]
    # Root, to hand the files to a user whose id is known only here.
    user: "0:0"
    cap_add: [CHOWN, DAC_OVERRIDE, FOWNER]
    # So that `up --wait` reports a failure.
    restart: "no"
    depends_on:
      hosted-cluster-service: {condition: service_healthy}
      control-plane-service: {condition: service_healthy, restart: true}
      guest-config-service: {condition: service_healthy}
      ignition-service: {condition: service_healthy}
      bmac-service: {condition: service_healthy}
    healthcheck:
      <<: *health
      test: test -e /tmp/ready

volumes:
  data:
  minio:
