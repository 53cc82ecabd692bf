# OpenShift's API server counts requests into objects of this kind.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: apirequestcounts.apiserver.openshift.io}
spec:
  group: apiserver.openshift.io
  scope: Cluster
  names: {kind: APIRequestCount, listKind: APIRequestCountList, plural: apirequestcounts, singular: apirequestcount}
  versions:
    - name: v1
      served: true
      storage: true
      subresources: {status: {}}
      additionalPrinterColumns:
        - {name: RemovedInRelease, type: string, jsonPath: .status.removedInRelease}
        - {name: RequestsInCurrentHour, type: integer, jsonPath: .status.currentHour.requestCount}
        - {name: RequestsInLast24h, type: integer, jsonPath: .status.requestCount}
      schema:
        openAPIV3Schema:
          description: How often one resource of the API was asked for, and by whom.
          type: object
          properties:
            spec:
              type: object
              properties:
                numberOfUsersToReport:
                  description: How many of the busiest users are listed.
                  type: integer
                  format: int64
                  minimum: 0
                  maximum: 100
                  default: 10
            status:
              description: The counts, which the API server writes.
              type: object
              x-kubernetes-preserve-unknown-fields: true
