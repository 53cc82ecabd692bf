apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {namespace: hypershift-sharedingress, name: router}
spec:
  minAvailable: 1
  selector: {matchLabels: {app: router}}
