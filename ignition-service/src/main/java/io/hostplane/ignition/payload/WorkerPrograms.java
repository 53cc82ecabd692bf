package io.hostplane.ignition.payload;

/** The downloads of one pool. */
record WorkerPrograms(Download kubelet, Download cniPlugins, String pauseImage) {
    /** A file that a machine fetches, and its sum in hexadecimal. */
    record Download(String url, String sha256) {}
}
