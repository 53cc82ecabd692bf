admissionReviewVersions: [v1]
sideEffects: None
rules:
  - {apiGroups: [hypershift.openshift.io], apiVersions: [v1beta1], operations: [CREATE]}
