apiVersion: operators.coreos.com/v1alpha1
kind: CatalogSource
metadata: {namespace: openshift-marketplace, name: redhat-operators}
spec: {displayName: Red Hat Operators, priority: -100}
---
apiVersion: operators.coreos.com/v1alpha1
kind: CatalogSource
metadata: {namespace: openshift-marketplace, name: certified-operators}
spec: {displayName: Certified Operators, priority: -200}
---
apiVersion: operators.coreos.com/v1alpha1
kind: CatalogSource
metadata: {namespace: openshift-marketplace, name: community-operators}
spec: {displayName: Community Operators, priority: -400}
