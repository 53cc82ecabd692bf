package io.hostplane.local.programs;

import java.nio.file.Path;

/** The programs that make up one Kubernetes version. */
public enum Program {
    ETCD("etcd"),
    API_SERVER("kube-apiserver"),
    CONTROLLER_MANAGER("kube-controller-manager"),
    SCHEDULER("kube-scheduler"),
    KUBECTL("kubectl");

    private final String fileName;

    Program(String fileName) {
        this.fileName = fileName;
    }

    public String fileName() {
        return fileName;
    }

    public Path in(Path directory) {
        return directory.resolve(fileName);
    }
}
