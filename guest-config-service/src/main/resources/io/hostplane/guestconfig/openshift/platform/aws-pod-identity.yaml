# Gives a pod the IAM role that its service account names.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: aws-pod-identity-webhook}
rules:
  - {apiGroups: [""], resources: [serviceaccounts], verbs: [get, list, watch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: aws-pod-identity-webhook}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: aws-pod-identity-webhook
subjects:
  - {kind: ServiceAccount, namespace: openshift-authentication, name: aws-pod-identity-webhook}
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: aws-pod-identity}
webhooks:
  - name: pod-identity-webhook.amazonaws.com
    # It runs in the API server's pod.
    clientConfig: {url: "https://127.0.0.1:4443/mutate"}
    admissionReviewVersions: [v1beta1]
    failurePolicy: Ignore
    sideEffects: None
    rules:
      - {apiGroups: [""], apiVersions: [v1], resources: [pods], operations: [CREATE], scope: "*"}
