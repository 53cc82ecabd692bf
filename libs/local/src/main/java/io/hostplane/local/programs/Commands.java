package io.hostplane.local.programs;

import io.hostplane.local.LocalException;
import io.hostplane.local.files.LogFile;
import io.hostplane.local.files.PrivateFiles;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs a short-lived command. */
public final class Commands {
    private Commands() {}

    public static boolean succeeds(List<String> command, LogFile output, Duration limit) {
        try {
            Process process = new ProcessBuilder(command)
                    .redirectErrorStream(true)
                    .redirectOutput(output.path().toFile())
                    .start();
            try {
                process.getOutputStream().close();
                return process.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS) && process.exitValue() == 0;
            } finally {
                process.destroyForcibly();
            }
        } catch (IOException e) {
            PrivateFiles.write(output.path(), e.toString());
            return false;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new LocalException("Interrupted.", e);
        }
    }
}
