# Keeps a token of a guest's ServiceAccount in a file, which the cloud exchanges for credentials.
name: cloud-token-minter
command: [/usr/bin/control-plane-operator, token-minter]
args: [--token-audience=openshift, --service-account-namespace=kube-system]
resources: {requests: {cpu: 10m, memory: 30Mi}}
