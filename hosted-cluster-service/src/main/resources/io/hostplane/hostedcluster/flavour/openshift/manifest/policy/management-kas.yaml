# Keeps the pods that have no business there from the management cluster's API server and pods.
podSelector:
  matchExpressions:
    - {key: hypershift.openshift.io/need-management-kas-access, operator: DoesNotExist}
    - {key: name, operator: NotIn, values: [aws-ebs-csi-driver-operator]}
    # Policies add up, so this one would open to the API servers what the policy "egress" closes.
    - {key: app, operator: NotIn, values: [kube-apiserver, openshift-apiserver, openshift-oauth-apiserver]}
policyTypes: [Egress]
egress:
  - to: [{podSelector: {}}]
