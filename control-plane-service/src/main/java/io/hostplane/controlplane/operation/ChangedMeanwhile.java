package io.hostplane.controlplane.operation;

import io.fabric8.kubernetes.client.KubernetesClientException;
import java.net.HttpURLConnection;

/** Tolerates a conflict in a write to a guest's object that was read a moment ago. */
final class ChangedMeanwhile {
    private ChangedMeanwhile() {}

    /** Returns false if the object has since been changed or deleted. */
    static boolean unless(Runnable write) {
        try {
            write.run();
            return true;
        } catch (KubernetesClientException e) {
            if (e.getCode() != HttpURLConnection.HTTP_CONFLICT && e.getCode() != HttpURLConnection.HTTP_NOT_FOUND) {
                throw e;
            }
            return false;
        }
    }
}
