# kubeadm makes the certificates and kubeconfigs, and nothing else.
apiVersion: kubeadm.k8s.io/v1beta4
kind: InitConfiguration
localAPIEndpoint:
  advertiseAddress: 10.99.0.10
nodeRegistration:
  name: management
  criSocket: unix:///run/containerd/containerd.sock
---
apiVersion: kubeadm.k8s.io/v1beta4
kind: ClusterConfiguration
# Without a version, kubeadm asks the internet for one.
kubernetesVersion: v1.34.3
certificatesDir: /var/lib/lab/pki
encryptionAlgorithm: ECDSA-P256
networking:
  serviceSubnet: 10.96.0.0/16,fd00:96::/112
