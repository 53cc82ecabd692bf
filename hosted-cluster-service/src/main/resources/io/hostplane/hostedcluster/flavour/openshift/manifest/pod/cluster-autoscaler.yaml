serviceAccountName: cluster-autoscaler
terminationGracePeriodSeconds: 10
containers:
  - name: cluster-autoscaler
    command: [/usr/bin/cluster-autoscaler]
    args:
      - --cloud-provider=clusterapi
      - --node-group-auto-discovery=clusterapi:namespace=$(MY_NAMESPACE)
      - --kubeconfig=/mnt/kubeconfig/target-kubeconfig
      - --clusterapi-cloud-config-authoritative
      # A pod with an emptyDir would otherwise keep its node for ever.
      - --skip-nodes-with-local-storage=false
      - --alsologtostderr
      - --v=4
    env:
      - {name: MY_NAMESPACE, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: metadata.namespace}}}
    ports: [{name: metrics, containerPort: 8085}]
    resources: {requests: {cpu: 10m, memory: 35Mi}}
    readinessProbe:
      {httpGet: {port: 8085, path: /health-check}, initialDelaySeconds: 15, periodSeconds: 60, timeoutSeconds: 5}
    livenessProbe:
      {httpGet: {port: 8085, path: /health-check}, initialDelaySeconds: 60, periodSeconds: 60, timeoutSeconds: 5, failureThreshold: 5}
