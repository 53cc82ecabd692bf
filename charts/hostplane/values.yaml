# A service's image is <registry>/<service>:<tag>.
image:
  # A released chart names its own images here. With a checkout's chart, build and push the images, and name their registry.
  registry: hostplane
  # The default is the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
  # Names of Secrets in the release's namespace.
  pullSecrets: []

# Spring profiles of every service. Choose one of trial, production and large-fleet to tune the services, and add
# json-logs for structured logs. See docs/reference/configuration.md.
profiles: []
# Spring properties of every service, nested or by dotted names: {hostplane.controller.workers: 16}.
properties: {}

# The repository prefixes that a hosted cluster's images may come from. The entry "any" allows all.
# What else tenants may choose and reach is set by the properties hostplane.tenants.*: see docs/concepts/isolation.md.
allowedRepositories: [registry.k8s.io]

# Further shards, each with a Deployment of every service. See docs/guides/fleet/scaling.md.
shards: []

# Each service needs its RBAC rules in files/rbac/<service>.yaml.
services:
  hosted-cluster-service:
    enabled: true
    # One replica is the leader, and the others are standbys.
    replicas: 2
    # These are added to the top-level profiles and properties. A property here wins.
    profiles: []
    properties: {}
    # The names of a ConfigMap and a Secret of further properties, in the release's namespace. The service restarts by
    # itself when they change. Put credentials into the Secret.
    propertiesFrom: {configMap: "", secret: ""}
    # The container's environment variables, as in a pod.
    env: []
    # Annotations of the service's ServiceAccount, such as eks.amazonaws.com/role-arn.
    serviceAccountAnnotations: {}
    resources:
      requests: {cpu: 50m, memory: 256Mi}
      limits: {memory: 512Mi}
  control-plane-service:
    enabled: true
    replicas: 2
    profiles: []
    properties: {}
    propertiesFrom: {configMap: "", secret: ""}
    env: []
    serviceAccountAnnotations: {}
    resources:
      requests: {cpu: 50m, memory: 256Mi}
      limits: {memory: 512Mi}
  guest-config-service:
    enabled: true
    replicas: 2
    profiles: []
    properties: {}
    propertiesFrom: {configMap: "", secret: ""}
    env: []
    serviceAccountAnnotations: {}
    resources:
      requests: {cpu: 50m, memory: 256Mi}
      limits: {memory: 512Mi}
  ignition-service:
    enabled: true
    # Every replica serves workers, whether or not it is the leader.
    replicas: 2
    profiles: []
    properties: {}
    propertiesFrom: {configMap: "", secret: ""}
    env: []
    serviceAccountAnnotations: {}
    resources:
      requests: {cpu: 50m, memory: 256Mi}
      limits: {memory: 512Mi}
  bmac-service:
    # This service replaces a controller of assisted-service. Read docs/guides/workers/bare-metal.md first.
    enabled: false
    replicas: 2
    profiles: []
    properties: {}
    propertiesFrom: {configMap: "", secret: ""}
    env: []
    serviceAccountAnnotations: {}
    resources:
      requests: {cpu: 50m, memory: 256Mi}
      limits: {memory: 512Mi}

publishing:
  # A DNS name or a virtual IP that leads to the nodes. "hostplane create cluster" publishes new clusters there, on node ports.
  # Workers boot from there too, unless ignition.address is set.
  address: ""

# Where the workers of Kubernetes clusters fetch their boot configuration.
ignition:
  # A host or host:port that leads to the Service hostplane-ignition. Without it or publishing.address, NodePools get no user data.
  address: ""
  service:
    # NodePort, LoadBalancer or Route.
    type: NodePort
    # 0 means 30043 at publishing.address, and otherwise lets Kubernetes choose.
    nodePort: 0
    annotations: {}

webhooks:
  # Fills in and checks HostedClusters and NodePools as they are applied.
  enabled: false
  # The pods' port. A private GKE cluster's API server reaches only 443 and 10250. On Fargate, choose another.
  port: 10250

requestServing:
  # Gives clusters that ask for it a pair of nodes. hosted-cluster-service may then change and delete Nodes, and scale MachineSets.
  enabled: false

sharedIngress:
  # Runs one router for many clusters. Needs the Route API.
  enabled: false

# These apply to the services' pods. A hosted cluster's pods follow its own spec.
nodeSelector: {}
tolerations: []
affinity: {}
podLabels: {}
podAnnotations: {}

crds:
  # Switch off where HyperShift's CRDs are installed.
  install: true

priorityClasses:
  # Switch off where HyperShift's PriorityClasses are installed. Pods need them either way.
  install: true

tenantRoles:
  # The ClusterRoles hostplane-tenant-view and hostplane-tenant-edit.
  install: true
  # Adds them to the built-in view, edit and admin, so that whoever may edit a namespace may create clusters.
  aggregate: false

networkPolicy:
  # Closes the services' pods to all but monitoringPeers. The port that workers boot from stays open.
  enabled: true
  # Who may reach the actuator, as in a NetworkPolicy's "from".
  monitoringPeers: []

serviceMonitor:
  # Needs the Prometheus Operator's CRDs.
  enabled: false
  interval: 30s
  # What your Prometheus selects ServiceMonitors by.
  labels: {}

# The alerts of docs/guides/fleet/alerts.md. They come with serviceMonitor.enabled and have its labels, unless you set enabled here.
prometheusRule: {}

grafanaDashboard:
  # A ConfigMap for Grafana's sidecar.
  enabled: false

openshift:
  # Runs OpenShift releases. hosted-cluster-service then writes and binds the Roles of their payloads, which makes it an
  # administrator of every namespace. Read docs/concepts/security.md first.
  enabled: false
