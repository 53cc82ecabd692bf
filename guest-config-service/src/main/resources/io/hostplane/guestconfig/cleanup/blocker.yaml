# The Service does not exist, so every request that is sent to it fails.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: hosted-cluster-resource-cleanup}
webhooks:
  - name: block-resources.hypershift.openshift.io
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Fail
    clientConfig:
      service: {namespace: default, name: this-cluster-is-being-deleted, path: /validate}
    rules:
      - operations: [CREATE]
        apiGroups: [""]
        apiVersions: [v1]
        resources: [pods, persistentvolumeclaims, persistentvolumes, services]
      - operations: [CREATE]
        apiGroups: [operator.openshift.io]
        apiVersions: [v1]
        resources: [ingresscontrollers]
