# Keeps the pods that have no business there from the management cluster's API server and pods.
podSelector:
  matchExpressions:
    - {key: hypershift.openshift.io/need-management-kas-access, operator: DoesNotExist}
    - {key: name, operator: NotIn, values: [aws-ebs-csi-driver-operator]}
policyTypes: [Egress]
egress:
  - to: [{podSelector: {}}]
