# shellcheck shell=bash
# A pool of local PersistentVolumes in the default StorageClass, in place of a provisioner.

volume_count=30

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
            - {key: kubernetes.io/hostname, operator: In, values: [management]}
EOF
}

provide_volumes() {
  local number
  for ((number = 1; number <= volume_count; number++)); do
    mkdir -p "${management:?}/lib/volumes/pool-$number"
    volume_manifest "pool-$number"
  done | in_lab kubectl create --filename - >/dev/null
  node start "$management" volume-recycler "${lab_environment[@]:?}" "KUBECONFIG=${config:?}/super-admin.conf" \
    KUBECACHEDIR=/run/kubectl "${checkout:?}/lab/lib/volume-recycler" /var/lib/volumes
}
