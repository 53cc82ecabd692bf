ignition:
  version: 3.3.0
  config:
    merge: [{source: "https://config.example/a.ign", httpHeaders: [{name: X-Team, value: a}]}]
  proxy: {httpProxy: "http://u:p%40@proxy.example:3128", httpsProxy: "https://[fd00::1]:3128", noProxy: [a.example, b.example]}
  security: {tls: {certificateAuthorities: [{source: "s3://my_bucket/ca.pem?versionId=1"}]}}
  timeouts: {httpResponseHeaders: 10, httpTotal: 60}
kernelArguments: {shouldExist: [nosmt], shouldNotExist: [quiet]}
passwd:
  groups: [{name: ops, gid: 2000, passwordHash: "*", shouldExist: true, system: false}]
  users:
    - {name: ann, uid: 2000, gecos: Ann, homeDir: /home/ann, primaryGroup: ops, shell: /bin/sh, groups: [wheel, adm],
       sshAuthorizedKeys: [ssh-ed25519 AAAA ann], noCreateHome: false, noLogInit: true, noUserGroup: true}
storage:
  directories: [{path: /etc/d, mode: 0750, overwrite: false, user: {id: 0}, group: {name: root}}]
  files:
    - {path: /etc/a, mode: 0600, overwrite: true, contents: {source: "data:,a%20b+c"}, append: [{source: "data:;base64,eA=="}]}
    - path: /etc/b
      contents:
        source: tftp://boot.example/b.gz
        compression: gzip
        verification: {hash: sha256-0000000000000000000000000000000000000000000000000000000000000000}
  links: [{path: /etc/l, target: d}, {path: /etc/h, target: /etc/a, hard: true}]
  disks:
    - device: /dev/vdb
      wipeTable: true
      partitions:
        - {number: 1, label: one, startMiB: 1, sizeMiB: 100, resize: false, wipePartitionEntry: true, shouldExist: true}
        - {label: two, startMiB: 101, sizeMiB: 0, guid: 12345678-1234-1234-1234-123456789012, typeGuid: ""}
  raid: [{name: md, level: raid1, devices: [/dev/vdc, /dev/vdd], spares: 1, options: [--force]}]
  filesystems:
    - {device: /dev/md/md, format: xfs, label: data, path: /var/data, uuid: u, wipeFilesystem: true, options: [-f], mountOptions: [noatime]}
  luks:
    - {name: a, device: /dev/vde, label: a, uuid: u, wipeVolume: true, options: [-q], keyFile: {source: "gs://keys/a"},
       clevis: {tpm2: true, threshold: 1, tang: [{url: "http://tang.example", thumbprint: t}]}}
    - {name: b, device: /dev/vdf, clevis: {custom: {pin: sss, config: "{}", needsNetwork: true}}}
systemd:
  units:
    - name: a.service
      enabled: true
      contents: "# a\n[Service]\nExecStart=a \\\n  --flag\n\n[Install]\nWantedBy=multi-user.target\n"
      dropins: [{name: a.conf, contents: "[Service]\nNice=1"}]
    - {name: b.timer, mask: true}
