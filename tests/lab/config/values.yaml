ignition:
  address: api.lab.test:30043
  service: {type: NodePort, nodePort: 30043}
allowedRepositories: [registry.k8s.io, lab.test]
webhooks: {enabled: true}
sharedIngress: {enabled: true}
services:
  hosted-cluster-service:
    properties:
      hostplane.shared-ingress: {image: "lab.test/haproxy:1", replicas: 1, service-type: node-port}
      # No class has this name, so that a test can see a pod refused.
      hostplane.tenants.allowed-priority-classes: [absent]
  control-plane-service:
    env: [{name: AWS_EC2_METADATA_DISABLED, value: "true"}]
    properties:
      hostplane.backup:
        bucket: backups
        endpoint: http://api.lab.test:9000
        access-key-id: lab
        secret-access-key: only-in-the-lab
        encryption-key: this key protects nothing but the lab
  ignition-service:
    properties:
      hostplane.payload.kubelet-mirror: http://api.lab.test:8081/kubelet
      hostplane.payload.cni-mirror: http://api.lab.test:8081/cni
      hostplane.payload.cni-version: v1.0.0
