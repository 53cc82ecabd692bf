# shellcheck shell=bash
# A pool of local PersistentVolumes in the default StorageClass, in place of a provisioner.

# volume_manifest NAME NODE
volume_manifest() {
  cat <<EOF
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: $1
spec:
  storageClassName: local
  capacity: {storage: 8Gi}
  accessModes: [ReadWriteOnce]
  local: {path: /var/lib/volumes/$1}
  nodeAffinity:
    required:
      nodeSelectorTerms:
        - matchExpressions:
            - {key: kubernetes.io/hostname, operator: In, values: [$2]}
EOF
}

# create_volumes NAME...
create_volumes() {
  local name
  for name in "$@"; do
    mkdir -p "${management:?}/lib/volumes/$name"
    volume_manifest "$name" "${management##*/}"
  done | in_lab kubectl create --filename - >/dev/null
}

provide_volumes() {
  create_volumes pool-{1..30}
  node start "$management" volume-recycler "${lab_environment[@]:?}" "KUBECONFIG=${config:?}/super-admin.conf" \
    KUBECACHEDIR=/run/kubectl "${checkout:?}/tests/lab/lib/volume-recycler" /var/lib/volumes
}
