package io.hostplane.bmac.spoke;

import io.hostplane.common.remote.RemoteApi;

/** A few requests to a spoke. It is a value: equal errands are run once for all who ask. It can be repeated at no harm. */
public interface SpokeTask<T> {
    T run(RemoteApi spoke);
}
