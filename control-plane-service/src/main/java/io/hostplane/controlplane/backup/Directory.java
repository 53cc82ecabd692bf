package io.hostplane.controlplane.backup;

import static java.util.Objects.requireNonNull;

import io.hostplane.api.Reasons;
import io.hostplane.common.status.Problem;
import io.hostplane.local.files.PrivateFiles;
import io.hostplane.support.registry.Downloads;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.util.Assert;

/** A store in a directory of this machine, which only its owner can read. */
record Directory(Path root) implements BackupStore {
    private static final String UNFINISHED = ".unfinished";
    /** The name cannot collide with a namespace's directory, since no namespace has a dot in its name. */
    private static final String KEY_FILE = "encryption.key";

    private static final int KEY_BYTES = 32;

    /** The key that was made for this directory. */
    Optional<String> key() {
        return PrivateFiles.read(root.resolve(KEY_FILE)).map(String::strip);
    }

    /** Only the leader writes, so two replicas cannot each make a key. */
    String keyOrNew() {
        return key().orElseGet(() -> {
            byte[] random = new byte[KEY_BYTES];
            new SecureRandom().nextBytes(random);
            String key = Base64.getEncoder().encodeToString(random);
            PrivateFiles.write(root.resolve(KEY_FILE), key + "\n");
            return key;
        });
    }

    @Override
    public List<String> list(String directory) {
        return filesIn(file(directory))
                .map(file -> file(directory).relativize(file).toString())
                .filter(name -> !name.endsWith(UNFINISHED))
                .sorted()
                .toList();
    }

    @Override
    public void upload(String key, Runnable fence, Writer writer) {
        fence.run();
        Path target = file(key);
        try {
            Path directory = PrivateFiles.createDirectory(requireNonNull(target.getParent()));
            removeAbandoned(BackupStore.directoryOf(key), Instant.now(), fence);
            Path unfinished = Files.createTempFile(directory, ".", UNFINISHED);
            try (FileChannel file = FileChannel.open(unfinished, StandardOpenOption.WRITE)) {
                writer.write(Channels.newOutputStream(file));
                file.force(true);
                fence.run();
                Files.move(unfinished, target, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(unfinished);
            }
        } catch (IOException | UncheckedIOException e) {
            throw failure("write", target, e);
        }
    }

    @Override
    public <T> T read(String key, Downloads.Reader<T> reader) {
        try (InputStream file = Files.newInputStream(file(key))) {
            return reader.read(file);
        } catch (NoSuchFileException e) {
            throw new InvalidBackupException("does not exist");
        } catch (IOException e) {
            throw failure("read", file(key), e);
        }
    }

    @Override
    public Instant writtenAt(String key) {
        try {
            return Files.getLastModifiedTime(file(key)).toInstant();
        } catch (NoSuchFileException e) {
            throw new InvalidBackupException("does not exist");
        } catch (IOException e) {
            throw failure("read", file(key), e);
        }
    }

    @Override
    public void delete(String key) {
        PrivateFiles.delete(file(key));
    }

    @Override
    public void removeAbandoned(String directory, Instant now, Runnable fence) {
        long limit = now.minus(ABANDONED).toEpochMilli();
        filesIn(file(directory))
                .filter(file ->
                        file.toString().endsWith(UNFINISHED) && file.toFile().lastModified() < limit)
                .forEach(file -> {
                    fence.run();
                    PrivateFiles.delete(file);
                });
    }

    private Path file(String key) {
        Path file = root.resolve(key).normalize();
        Assert.isTrue(file.startsWith(root), "The key %s leads out of the backup directory.".formatted(key));
        return file;
    }

    private static Stream<Path> filesIn(Path directory) {
        return PrivateFiles.list(directory).stream()
                .flatMap(entry -> Files.isDirectory(entry) ? filesIn(entry) : Stream.of(entry));
    }

    private static Problem failure(String verb, Path file, Exception cause) {
        return new Problem(
                Reasons.BUCKET_UNAVAILABLE,
                "Cannot %s %s: %s. Check the disk's free space and the directory's permissions."
                        .formatted(verb, file, Problem.explain(cause)));
    }
}
