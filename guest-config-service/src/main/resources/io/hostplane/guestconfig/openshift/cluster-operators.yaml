apiVersion: config.openshift.io/v1
kind: ClusterOperator
metadata: {name: kube-apiserver}
spec: {}
status:
  versions:
    - {name: kube-apiserver, version: kubernetes}
    - {name: operator, version: release}
    - {name: raw-internal, version: release}
  relatedObjects:
    - {group: operator.openshift.io, resource: kubeapiservers, name: cluster}
    - {group: "", resource: namespaces, name: openshift-config}
    - {group: "", resource: namespaces, name: openshift-config-managed}
    - {group: "", resource: namespaces, name: openshift-kube-apiserver}
    - {group: "", resource: namespaces, name: openshift-kube-apiserver-operator}
---
apiVersion: config.openshift.io/v1
kind: ClusterOperator
metadata: {name: kube-controller-manager}
spec: {}
status:
  versions:
    - {name: kube-controller-manager, version: kubernetes}
    - {name: operator, version: release}
    - {name: raw-internal, version: release}
  relatedObjects:
    - {group: operator.openshift.io, resource: kubecontrollermanagers, name: cluster}
    - {group: "", resource: namespaces, name: openshift-config}
    - {group: "", resource: namespaces, name: openshift-config-managed}
    - {group: "", resource: namespaces, name: openshift-kube-controller-manager}
    - {group: "", resource: namespaces, name: openshift-kube-controller-manager-operator}
---
apiVersion: config.openshift.io/v1
kind: ClusterOperator
metadata: {name: kube-scheduler}
spec: {}
status:
  versions:
    - {name: kube-scheduler, version: kubernetes}
    - {name: operator, version: release}
    - {name: raw-internal, version: release}
  relatedObjects:
    - {group: operator.openshift.io, resource: kubeschedulers, name: cluster}
    - {group: "", resource: namespaces, name: openshift-config}
    - {group: "", resource: namespaces, name: openshift-config-managed}
    - {group: "", resource: namespaces, name: openshift-kube-scheduler}
    - {group: "", resource: namespaces, name: openshift-kube-scheduler-operator}
---
apiVersion: config.openshift.io/v1
kind: ClusterOperator
metadata: {name: openshift-apiserver}
spec: {}
status:
  versions:
    - {name: openshift-apiserver, version: release}
    - {name: operator, version: release}
  relatedObjects:
    - {group: operator.openshift.io, resource: openshiftapiservers, name: cluster}
    - {group: "", resource: namespaces, name: openshift-config}
    - {group: "", resource: namespaces, name: openshift-config-managed}
    - {group: "", resource: namespaces, name: openshift-apiserver}
    - {group: "", resource: namespaces, name: openshift-apiserver-operator}
    - {group: apiregistration.k8s.io, resource: apiservices, name: v1.apps.openshift.io}
    - {group: apiregistration.k8s.io, resource: apiservices, name: v1.authorization.openshift.io}
    - {group: apiregistration.k8s.io, resource: apiservices, name: v1.build.openshift.io}
    - {group: apiregistration.k8s.io, resource: apiservices, name: v1.image.openshift.io}
    - {group: apiregistration.k8s.io, resource: apiservices, name: v1.oauth.openshift.io}
    - {group: apiregistration.k8s.io, resource: apiservices, name: v1.project.openshift.io}
    - {group: apiregistration.k8s.io, resource: apiservices, name: v1.quota.openshift.io}
    - {group: apiregistration.k8s.io, resource: apiservices, name: v1.route.openshift.io}
    - {group: apiregistration.k8s.io, resource: apiservices, name: v1.security.openshift.io}
    - {group: apiregistration.k8s.io, resource: apiservices, name: v1.template.openshift.io}
    - {group: apiregistration.k8s.io, resource: apiservices, name: v1.user.openshift.io}
---
apiVersion: config.openshift.io/v1
kind: ClusterOperator
metadata: {name: openshift-controller-manager}
spec: {}
status:
  versions:
    - {name: openshift-controller-manager, version: release}
    - {name: operator, version: release}
  relatedObjects:
    - {group: operator.openshift.io, resource: openshiftcontrollermanagers, name: cluster}
    - {group: "", resource: namespaces, name: openshift-config}
    - {group: "", resource: namespaces, name: openshift-config-managed}
    - {group: "", resource: namespaces, name: openshift-controller-manager}
    - {group: "", resource: namespaces, name: openshift-controller-manager-operator}
---
apiVersion: config.openshift.io/v1
kind: ClusterOperator
metadata: {name: operator-lifecycle-manager-packageserver}
spec: {}
status:
  versions:
    - {name: operator, version: release}
  relatedObjects:
    - {group: "", resource: namespaces, name: openshift-operator-lifecycle-manager}
