package io.hostplane.common.controller;

import java.util.Optional;

/** A bean of this type stops the service's controllers while it gives a reason, such as another operator being at work. */
public interface StandDown {
    /** Asked many times a second, so it must make no request. */
    Optional<String> reason();
}
