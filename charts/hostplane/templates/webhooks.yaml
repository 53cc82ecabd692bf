{{- $name := "hosted-cluster-service" }}
{{- if and (get .Values.services $name | default dict).enabled (include "hostplane.servesWebhooks" (list . $name)) }}
apiVersion: v1
kind: Service
metadata:
  {{- include "hostplane.namespacedMetadata" (list . "webhooks") | nindent 2 }}
spec:
  selector:
    {{- include "hostplane.selector" $name | nindent 4 }}
  ports:
    - {name: https, port: 443, targetPort: webhooks}
{{- end }}
