# Converts Cluster API's objects between v1beta1 and v1beta2. ./install-crds applies it, with the Secret "converter".
# It is Cluster API's own manager, confined to this empty namespace: it reconciles nothing, and may write nothing.
apiVersion: v1
kind: Namespace
metadata:
  name: hostplane-cluster-api
  labels:
    pod-security.kubernetes.io/enforce: restricted
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: converter, namespace: hostplane-cluster-api}
---
# The manager ends if its controllers cannot fill their caches.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: converter, namespace: hostplane-cluster-api}
rules:
  - apiGroups: [cluster.x-k8s.io, addons.cluster.x-k8s.io]
    resources: ["*"]
    verbs: [get, list, watch]
  - apiGroups: [""]
    resources: [configmaps, secrets]
    verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: converter, namespace: hostplane-cluster-api}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: converter}
subjects:
  - {kind: ServiceAccount, name: converter, namespace: hostplane-cluster-api}
---
# A reference in v1beta1 has a version, which the manager reads from the labels of the CRD that it refers to.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: hostplane-cluster-api-converter}
rules:
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: hostplane-cluster-api-converter}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: hostplane-cluster-api-converter}
subjects:
  - {kind: ServiceAccount, name: converter, namespace: hostplane-cluster-api}
---
apiVersion: v1
kind: Service
metadata: {name: converter, namespace: hostplane-cluster-api}
spec:
  selector: {app.kubernetes.io/name: converter}
  ports:
    - {name: https, port: 443, targetPort: webhook}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: converter, namespace: hostplane-cluster-api}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/name: converter}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: converter, namespace: hostplane-cluster-api}
spec:
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/name: converter}
  template:
    metadata:
      labels: {app.kubernetes.io/name: converter}
    spec:
      serviceAccountName: converter
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: converter}
      containers:
        - name: manager
          # The release that the CRDs of install-crds come from.
          image: registry.k8s.io/cluster-api/cluster-api-controller:v1.13.4
          args:
            - --namespace=hostplane-cluster-api
            - --diagnostics-address=0
            - --skip-crd-migration-phases=StorageVersionMigration,CleanupManagedFields
            - --webhook-cert-dir=/etc/converter
          ports:
            - {name: webhook, containerPort: 9443}
            - {name: health, containerPort: 9440}
          readinessProbe:
            httpGet: {port: health, path: /readyz}
            periodSeconds: 2
            timeoutSeconds: 5
          livenessProbe:
            httpGet: {port: health, path: /healthz}
            timeoutSeconds: 5
            failureThreshold: 6
          resources:
            requests: {cpu: 10m, memory: 64Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          terminationMessagePolicy: FallbackToLogsOnError
          volumeMounts:
            - {name: certificate, mountPath: /etc/converter, readOnly: true}
      volumes:
        - {name: certificate, secret: {secretName: converter}}
