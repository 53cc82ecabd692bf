serviceAccountName: machine-approver
containers:
  - name: machine-approver-controller
    command: [/usr/bin/machine-approver]
    args:
      - --config=/var/run/configmaps/config/config.yaml
      - -v=3
      - --logtostderr
      - --apigroup=cluster.x-k8s.io
      - --workload-cluster-kubeconfig=/etc/kubernetes/kubeconfig/kubeconfig
      - --disable-status-controller
    resources: {requests: {cpu: 10m, memory: 50Mi}}
    volumeMounts:
      - {name: kubeconfig, mountPath: /etc/kubernetes/kubeconfig}
      - {name: config, mountPath: /var/run/configmaps/config}
volumes:
  - {name: kubeconfig, secret: {secretName: service-network-admin-kubeconfig}}
  # 288 is mode 0440.
  - {name: config, configMap: {name: machine-approver-config, optional: true, defaultMode: 288}}
