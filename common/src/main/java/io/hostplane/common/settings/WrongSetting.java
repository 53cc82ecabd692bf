package io.hostplane.common.settings;

/** A property, flag or variable that stops the start. The message names it and the fix. */
public final class WrongSetting extends RuntimeException {
    public WrongSetting(String message) {
        super(message, null, false, false);
    }
}
