apiVersion: apps/v1
kind: DaemonSet
metadata: {namespace: openshift-cluster-csi-drivers, name: kubevirt-csi-node}
spec:
  selector: {matchLabels: {app: kubevirt-csi-driver}}
  updateStrategy: {type: RollingUpdate, rollingUpdate: {maxUnavailable: 10%}}
  template:
    metadata:
      labels: {app: kubevirt-csi-driver}
      annotations:
        openshift.io/required-scc: privileged
        target.workload.openshift.io/management: '{"effect": "PreferredDuringScheduling"}'
    spec:
      priorityClassName: system-node-critical
      serviceAccountName: kubevirt-csi-node-sa
      tolerations: [{operator: Exists}]
      containers:
        - name: csi-driver
          image: kubevirt-csi-driver
          args:
            - --endpoint=unix:/csi/csi.sock
            - --node-name=$(NODE)
            - --run-node-service=true
            - --run-controller-service=false
          env: [{name: NODE, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: spec.nodeName}}}]
          securityContext: {privileged: true}
          resources: {requests: {cpu: 10m, memory: 50Mi}}
          livenessProbe: {httpGet: {path: /healthz, port: 10300}, initialDelaySeconds: 10, timeoutSeconds: 3, failureThreshold: 5}
          volumeMounts:
            - {name: plugin-dir, mountPath: /csi}
            - {name: kubelet-dir, mountPath: /var/lib/kubelet, mountPropagation: Bidirectional}
            - {name: device-dir, mountPath: /dev}
            - {name: udev, mountPath: /run/udev}
        - name: csi-node-driver-registrar
          image: csi-node-driver-registrar
          args:
            - --csi-address=/csi/csi.sock
            - --kubelet-registration-path=/var/lib/kubelet/plugins/csi.kubevirt.io/csi.sock
          securityContext: {privileged: true}
          resources: {requests: {cpu: 5m, memory: 20Mi}}
          volumeMounts:
            - {name: plugin-dir, mountPath: /csi}
            - {name: registration-dir, mountPath: /registration}
        - name: csi-liveness-probe
          image: csi-livenessprobe
          args: [--csi-address=/csi/csi.sock, --health-port=10300, --probe-timeout=3s]
          resources: {requests: {cpu: 5m, memory: 20Mi}}
          volumeMounts:
            - {name: plugin-dir, mountPath: /csi}
      volumes:
        - {name: plugin-dir, hostPath: {path: /var/lib/kubelet/plugins/csi.kubevirt.io, type: DirectoryOrCreate}}
        - {name: registration-dir, hostPath: {path: /var/lib/kubelet/plugins_registry, type: Directory}}
        - {name: kubelet-dir, hostPath: {path: /var/lib/kubelet, type: Directory}}
        - {name: device-dir, hostPath: {path: /dev, type: Directory}}
        - {name: udev, hostPath: {path: /run/udev}}
