admissionReviewVersions: [v1]
sideEffects: None
rules:
  - {apiGroups: [hypershift.openshift.io], apiVersions: [v1beta1], operations: [CREATE, UPDATE]}
# Finalizers and labels change without us, so that an outage holds up no deletion.
matchConditions:
  - name: asks-for-something
    expression: >-
      oldObject == null || (!has(object.metadata.deletionTimestamp)
      && (object.?spec.orValue({}) != oldObject.?spec.orValue({})
      || object.metadata.?annotations.orValue({}) != oldObject.metadata.?annotations.orValue({})))
