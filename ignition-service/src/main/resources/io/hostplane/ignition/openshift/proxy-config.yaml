data:
  haproxy.cfg: |
    global
      # Unset, it follows the limit on open files, and memory use with it.
      maxconn 2000
      ssl-default-bind-options ssl-min-ver TLSv1.2

    defaults
      mode http
      timeout http-request 10s
      timeout connect 10s
      timeout client 1m
      timeout server 1m

    frontend workers
      bind [::]:8443 v4v6 ssl crt /etc/ssl/serving-cert/tls.crt alpn http/1.1
      monitor-uri /proxy-ready
      monitor fail if { nbsrv(payloads) eq 0 }
      default_backend payloads

    backend payloads
      # root-ca signs for all of the control plane, so the name is checked too.
      default-server ssl verify required ca-file /etc/ssl/root-ca/ca.crt verifyhost ignition-server
      server service ignition-server:443 check inter 5s
