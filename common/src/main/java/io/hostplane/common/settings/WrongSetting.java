package io.hostplane.common.settings;

/** A property, flag or variable that stops the start. The message names it and the fix. */
public final class WrongSetting extends IllegalArgumentException {
    public WrongSetting(String message) {
        super(message);
    }

    public WrongSetting(String message, Throwable cause) {
        super(message, cause);
    }
}
