package io.hostplane.bmac.spoke;

import io.hostplane.common.remote.RemoteApi;

/** A few idempotent requests to a spoke cluster. A task is a value: equal tasks run once for all who ask. */
public interface SpokeTask<T> {
    T run(RemoteApi spoke);
}
