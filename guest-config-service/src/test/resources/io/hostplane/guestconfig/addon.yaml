# An add-on with each kind of field that its own controllers write. Its webhook comes first, and would refuse its ConfigMap.
---
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: addon, labels: {app: addon}, creationTimestamp: null}
webhooks:
  - name: closed.example.test
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Fail
    objectSelector: {matchLabels: {app: addon}}
    rules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [configmaps]}]
    clientConfig: {caBundle: "", service: {namespace: addon, name: absent}}
  - name: open.example.test
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Ignore
    rules: [{apiGroups: [addon.test], apiVersions: ["*"], operations: [CREATE], resources: [routes]}]
    clientConfig: {caBundle: Cg==, service: {namespace: addon, name: absent}}
---
apiVersion: v1
kind: ConfigMap
metadata: {namespace: addon, name: settings, labels: {app: addon}}
data: {mode: ""}
---
apiVersion: v1
kind: Namespace
metadata: {name: addon}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: peers.addon.test, labels: {app: addon}}
spec:
  group: addon.test
  scope: Cluster
  names: {kind: Peer, plural: peers}
  conversion:
    strategy: Webhook
    webhook:
      conversionReviewVersions: [v1]
      clientConfig: {caBundle: PLACEHOLDER, service: {namespace: addon, name: absent}}
  versions:
    - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
status: {acceptedNames: {kind: "", plural: ""}, conditions: [], storedVersions: []}
---
apiVersion: addon.test/v1
kind: Peer
metadata: {name: addon, labels: {app: addon}}
spec: {pools: [{cidr: 10.0.0.0/8}]}
---
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: {name: v1.metrics.addon.test, labels: {app: addon}}
spec:
  group: metrics.addon.test
  version: v1
  groupPriorityMinimum: 100
  versionPriority: 100
  caBundle: Cg==
  service: {namespace: addon, name: absent}
---
apiVersion: v1
kind: Secret
metadata: {namespace: addon, name: certificate, labels: {app: addon}}
stringData: {tls.crt: "", user: addon}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: addon, labels: {app: addon}}
aggregationRule: {clusterRoleSelectors: [{matchLabels: {part-of: addon}}]}
rules: []
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: addon-part, labels: {part-of: addon}}
rules: [{apiGroups: [addon.test], resources: [peers], verbs: [get]}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {namespace: addon, name: controller, labels: {app: addon}}
spec:
  replicas: 1
  selector: {matchLabels: {app: addon}}
  template:
    metadata: {labels: {app: addon}, creationTimestamp: null}
    spec: {containers: [{name: controller, image: controller, resources: {}}]}
