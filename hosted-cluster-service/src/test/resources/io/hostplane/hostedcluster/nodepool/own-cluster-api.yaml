# A management cluster's own Cluster API, restricted as docs/guides/workers/cluster-api.md says. The test adds the chart's role.
apiVersion: v1
kind: Namespace
metadata:
  name: capi-system
  labels: {cluster.x-k8s.io/provider: cluster-api}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: manager, namespace: capi-system}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: capi-own-rules
  labels: {cluster.x-k8s.io/aggregate-to-manager: "true"}
rules:
  - apiGroups: [cluster.x-k8s.io, addons.cluster.x-k8s.io, infrastructure.cluster.x-k8s.io]
    resources: ["*"]
    verbs: ["*"]
  - {apiGroups: [""], resources: [configmaps, secrets, events], verbs: ["*"]}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [get, list, watch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: capi-manager}
aggregationRule:
  clusterRoleSelectors:
    - matchLabels: {cluster.x-k8s.io/aggregate-to-manager: "true"}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: capi-manager}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: capi-manager}
subjects:
  - {kind: ServiceAccount, name: manager, namespace: capi-system}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: manager
  namespace: capi-system
  labels: {cluster.x-k8s.io/provider: cluster-api}
spec:
  selector:
    matchLabels: {app: manager}
  template:
    metadata:
      labels: {app: manager}
    spec:
      serviceAccountName: manager
      containers:
        - name: manager
          image: unused
          args:
            - --watch-filter=hostplane
            - --diagnostics-address=0
            - --skip-crd-migration-phases=StorageVersionMigration,CleanupManagedFields
          volumeMounts:
            - {name: certificate, mountPath: /tmp/k8s-webhook-server/serving-certs}
      volumes:
        - {name: certificate, secret: {secretName: certificate}}
