# What each product's API answers, by path, cut to the fields that matter. A test lays several entries over each other.
k3s:
  /api/v1/nodes:
    items:
      - metadata: {name: a, annotations: {k3s.io/node-args: '["server"]'}}
        spec: {providerID: "k3s://a", podCIDRs: [10.42.0.0/24]}
        status: {conditions: [{type: Ready, status: "True"}], addresses: [{type: InternalIP, address: 192.0.2.5}]}
  /api/v1/namespaces/default/endpoints: {items: [{subsets: [{ports: [{port: 6443}]}]}]}
  /api/v1/services:
    items:
      - metadata: {namespace: kube-system, name: traefik}
        spec: {ports: [{port: 80}, {port: 443}, {port: 8443}]}
        status: {loadBalancer: {ingress: [{ip: 192.0.2.5}]}}
  /apis/storage.k8s.io/v1/storageclasses:
    items: [{metadata: {name: local-path, annotations: {storageclass.kubernetes.io/is-default-class: "true"}}, provisioner: rancher.io/local-path}]
without-servicelb:
  /api/v1/nodes:
    items:
      - metadata: {name: a, annotations: {k3s.io/node-args: '["server","--disable","traefik","--disable","servicelb"]'}}
        spec: {providerID: "k3s://a"}
        status: {conditions: [{type: Ready, status: "True"}], addresses: [{type: InternalIP, address: 192.0.2.5}]}
on-ec2:
  /api/v1/nodes:
    items:
      - metadata: {name: a, annotations: {k3s.io/node-args: '["server","--disable-cloud-controller","--disable=traefik"]'}}
        spec: {providerID: "aws:///eu-west-1a/i-1"}
        status: {conditions: [{type: Ready, status: "True"}], addresses: [{type: InternalIP, address: 172.31.0.5}]}
rke2-with-servicelb:
  /api/v1/nodes:
    items:
      - metadata: {name: a, annotations: {rke2.io/node-args: '["server","--enable-servicelb","true"]'}}
metallb:
  /api/v1/services: {items: [{spec: {type: LoadBalancer}, status: {loadBalancer: {ingress: [{ip: 192.0.2.200}]}}}]}
v1-30:
  "/api/v1/services?fieldSelector=spec.type%3DLoadBalancer&limit=500": 400
classed-balancer:
  /api/v1/services: {items: [{spec: {loadBalancerClass: tailscale}, status: {loadBalancer: {ingress: [{ip: 100.64.0.9}]}}}]}
one-node:
  /api/v1/nodes:
    items:
      - spec: {podCIDRs: [10.132.7.0/24]}
        status: {conditions: [{type: Ready, status: "True"}], addresses: [{type: Hostname, address: a}, {type: InternalIP, address: 10.124.5.5}]}
  /apis/networking.k8s.io/v1/servicecidrs: {items: [{spec: {cidrs: [10.120.0.0/16]}}]}
two-nodes:
  /api/v1/nodes:
    items:
      - status: {conditions: [{type: Ready, status: "False"}], addresses: [{type: InternalIP, address: 192.0.2.5}]}
      - status: {conditions: [{type: Ready, status: "True"}], addresses: [{type: InternalIP, address: 192.0.2.6}]}
chart-address:
  /api/v1/namespaces/hostplane/configmaps/hostplane-publishing: {data: {address: Nodes.Example.com}}
up:
  /api/v1/nodes: {items: []}
  /apis/storage.k8s.io/v1/storageclasses: {items: []}
tenant: {}
kind:
  /api/v1/nodes:
    items:
      - spec: {providerID: "kind://docker/kind/kind-worker"}
        status: {conditions: [{type: Ready, status: "True"}], addresses: [{type: InternalIP, address: 172.18.0.3}]}
      - metadata: {labels: {node-role.kubernetes.io/control-plane: ""}}
        spec: {providerID: "kind://docker/kind/kind-control-plane"}
        status: {conditions: [{type: Ready, status: "True"}], addresses: [{type: InternalIP, address: 172.18.0.2}]}
kind-in-a-vm:
  /api/v1/nodes:
    items:
      - spec: {providerID: "kind://docker/kind/kind-control-plane"}
        status: {conditions: [{type: Ready, status: "True"}], addresses: [{type: InternalIP, address: 172.19.0.2}]}
eks:
  /api/v1/nodes: {items: [{spec: {providerID: "aws:///eu-west-1a/i-1"}}, {spec: {providerID: "aws:///eu-west-1b/i-2"}}]}
  /apis/storage.k8s.io/v1/storageclasses: {items: [{metadata: {name: gp2}, provisioner: kubernetes.io/aws-ebs}]}
  /apis/storage.k8s.io/v1/csidrivers: {items: [{metadata: {name: efs.csi.aws.com}}]}
ebs-driver:
  /apis/storage.k8s.io/v1/csidrivers: {items: [{metadata: {name: ebs.csi.aws.com}}]}
aws-controller:
  /apis/admissionregistration.k8s.io/v1/mutatingwebhookconfigurations: {items: [{webhooks: [{name: mservice.elbv2.k8s.aws}]}]}
eks-auto:
  /api/v1/nodes: {items: [{metadata: {labels: {eks.amazonaws.com/compute-type: auto}}, spec: {providerID: "aws:///eu-west-1a/i-1"}}]}
  /apis/storage.k8s.io/v1/storageclasses: {items: []}
free-volume:
  /api/v1/persistentvolumes: {items: [{spec: {}, status: {phase: Available}}]}
gke:
  /api/v1/nodes: {items: [{spec: {providerID: "gce://p/europe-west1-b/a"}}, {spec: {providerID: "gce://p/europe-west1-b/b"}}]}
  /apis/storage.k8s.io/v1/storageclasses:
    items: [{metadata: {name: standard-rwo, annotations: {storageclass.kubernetes.io/is-default-class: "true"}}, provisioner: pd.csi.storage.gke.io}]
aks:
  /api/v1/nodes: {items: [{metadata: {labels: {kubernetes.azure.com/cluster: MC_a}}, spec: {providerID: "azure:///subscriptions/a"}}]}
  /apis/storage.k8s.io/v1/storageclasses:
    items: [{metadata: {name: default, annotations: {storageclass.kubernetes.io/is-default-class: "true"}}, provisioner: disk.csi.azure.com}]
azure:
  /api/v1/nodes: {items: [{spec: {providerID: "azure:///subscriptions/a"}}]}
openshift:
  /apis/config.openshift.io/v1: {}
  /apis/route.openshift.io/v1: {}
