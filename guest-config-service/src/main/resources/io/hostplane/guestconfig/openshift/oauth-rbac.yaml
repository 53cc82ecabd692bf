# Every user may read the OAuth server's CA.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {namespace: openshift-config-managed, name: "system:openshift:oauth-servercert-trust"}
rules:
  - {apiGroups: [""], resources: [configmaps], resourceNames: [oauth-serving-cert], verbs: [get, list, watch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {namespace: openshift-config-managed, name: "system:openshift:oauth-servercert-trust"}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: system:openshift:oauth-servercert-trust
subjects:
  - {apiGroup: rbac.authorization.k8s.io, kind: Group, name: "system:authenticated"}
