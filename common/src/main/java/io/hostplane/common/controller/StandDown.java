package io.hostplane.common.controller;

import java.util.Optional;

/**
 * A bean of this type stops the service's controllers for as long as it gives a reason, such as another operator
 * running.
 */
public interface StandDown {
    /** This method is called many times a second, so it must make no request. */
    Optional<String> reason();
}
