apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata: {namespace: openshift-kube-apiserver, name: api-usage}
spec:
  groups:
    - name: pre-release-lifecycle
      rules:
        - alert: APIRemovedInNextReleaseInUse
          for: 1h
          labels: {namespace: openshift-kube-apiserver, severity: info}
          annotations:
            summary: A client uses an API that the next release lacks.
            description: >-
              Kubernetes {{ $labels.removed_release }} no longer serves {{ $labels.resource }} of
              {{ $labels.group }}/{{ $labels.version }}. Find its clients with `oc get apirequestcounts`, and move
              them to a later version before you upgrade.
        - alert: APIRemovedInNextEUSReleaseInUse
          for: 1h
          labels: {namespace: openshift-kube-apiserver, severity: info}
          annotations:
            summary: A client uses an API that one of the next two releases lacks.
            description: >-
              Kubernetes {{ $labels.removed_release }} no longer serves {{ $labels.resource }} of
              {{ $labels.group }}/{{ $labels.version }}. Find its clients with `oc get apirequestcounts`, and move
              them to a later version before you upgrade.
