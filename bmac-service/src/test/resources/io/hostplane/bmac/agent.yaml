apiVersion: agent-install.openshift.io/v1beta1
kind: Agent
metadata:
  labels:
    infraenvs.agent-install.openshift.io: rack
spec:
  approved: false
  role: ""
status:
  role: worker
  debugInfo: {state: known-unbound}
  inventory:
    hostname: localhost.lab.test
    memory: {physicalBytes: 17179869184}
    cpu: {architecture: x86_64, modelName: Xeon Gold 6338, count: 64, clockMegahertz: 2000, flags: [fpu, vme, avx2]}
    systemVendor: {manufacturer: Acme, productName: R650, serialNumber: 7QX1}
    interfaces:
      - name: eno1
        vendor: "0x8086"
        speedMbps: 1000
        flags: [up]
        ipV4Addresses: [192.0.2.7/24]
        ipV6Addresses: ["2001:db8::7/64"]
      - name: eno2
        speedMbps: -1
        flags: []
        ipV4Addresses: []
        ipV6Addresses: []
    disks:
      - id: /dev/sr0
        path: /dev/sr0
        driveType: ODD
        model: Virtual CD
        sizeBytes: 1000000000
        installationEligibility: {eligible: false, notEligibleReasons: [Disk is too small]}
      - id: /dev/disk/by-id/wwn-0x5000c500a0000001
        byID: /dev/disk/by-id/wwn-0x5000c500a0000001
        byPath: /dev/disk/by-path/pci-0000:05:00.0-ata-1.0
        path: /dev/sda
        driveType: HDD
        hctl: "0:0:0:0"
        model: ST4000NM
        vendor: SEAGATE
        serial: ZC1A
        wwn: "0x5000c500a0000001"
        sizeBytes: 4000000000000
        installationEligibility: {eligible: true, notEligibleReasons: []}
      - id: ssd
        path: /dev/sdb
        driveType: SSD
        hctl: "1:0:0:0"
        model: PERC H755
        vendor: ACME
        serial: S45N
        wwn: "0x6f4ee0805a1b2c002b9d8e7f00000002"
        sizeBytes: 480000000000
        installationEligibility: {eligible: true, notEligibleReasons: []}
