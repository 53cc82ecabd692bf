package io.hostplane.controlplane.backup;

import io.hostplane.api.Reasons;
import io.hostplane.support.aws.BucketFailures;
import io.hostplane.support.aws.BucketSettings;
import io.hostplane.support.aws.WithBucket;
import io.hostplane.support.registry.Downloads;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.NoSuchKeyException;

/** A store in an S3 bucket. */
@Component
@WithBucket(BackupProperties.PREFIX)
final class Bucket implements BackupStore {
    private static final Logger LOG = LoggerFactory.getLogger(Bucket.class);
    private static final String RIGHTS =
            "to list, get, put and delete objects, and to list and abort multipart uploads";
    private static final int PART = 8 << 20;

    private final BucketFailures failures;
    private final String name;
    private final S3Client s3;

    Bucket(BackupProperties properties, S3Client s3) {
        BucketSettings settings = properties.settings();
        name = settings.name();
        failures = new BucketFailures(settings, Reasons.BUCKET_UNAVAILABLE, RIGHTS, "control-plane-service", LOG);
        this.s3 = s3;
    }

    @Override
    public List<String> list(String directory) {
        try {
            return s3.listObjectsV2Paginator(request -> request.bucket(name).prefix(directory)).contents().stream()
                    .map(object -> object.key().substring(directory.length()))
                    .sorted()
                    .toList();
        } catch (SdkException e) {
            throw failures.of("list", directory, e);
        }
    }

    @Override
    public void upload(String key, Runnable fence, Writer writer) {
        try {
            fence.run();
            removeAbandoned(BackupStore.directoryOf(key), Instant.now(), fence);
            String upload = s3.createMultipartUpload(
                            request -> request.bucket(name).key(key))
                    .uploadId();
            try {
                List<CompletedPart> parts = send(key, upload, fence, writer);
                fence.run();
                s3.completeMultipartUpload(request ->
                        request.bucket(name).key(key).uploadId(upload).multipartUpload(whole -> whole.parts(parts)));
            } catch (IOException | RuntimeException e) {
                abort(key, upload);
                throw e;
            }
        } catch (IOException | SdkException e) {
            throw failures.of("upload", key, e);
        }
    }

    @Override
    public <T> T read(String key, Downloads.Reader<T> reader) {
        try {
            ResponseInputStream<?> body =
                    s3.getObject(request -> request.bucket(name).key(key));
            try {
                return reader.read(body);
            } finally {
                // Closing would read the rest.
                body.abort();
            }
        } catch (NoSuchKeyException e) {
            throw new InvalidBackupException("does not exist");
        } catch (IOException | SdkException e) {
            throw failures.of("read", key, e);
        }
    }

    @Override
    public Instant writtenAt(String key) {
        try {
            return s3.headObject(request -> request.bucket(name).key(key)).lastModified();
        } catch (NoSuchKeyException e) {
            throw new InvalidBackupException("does not exist");
        } catch (SdkException e) {
            throw failures.of("read", key, e);
        }
    }

    @Override
    public void delete(String key) {
        try {
            s3.deleteObject(request -> request.bucket(name).key(key));
        } catch (SdkException e) {
            throw failures.of("delete", key, e);
        }
    }

    @Override
    public void removeAbandoned(String directory, Instant now, Runnable fence) {
        try {
            s3.listMultipartUploadsPaginator(request -> request.bucket(name).prefix(directory)).uploads().stream()
                    .filter(upload -> Backups.isOurs(upload.key())
                            && upload.initiated().plus(ABANDONED).isBefore(now))
                    .forEach(upload -> {
                        fence.run();
                        abort(upload.key(), upload.uploadId());
                    });
        } catch (SdkException e) {
            throw failures.of("list the uploads to", directory, e);
        }
    }

    @Override
    public void close() {
        s3.close();
    }

    private List<CompletedPart> send(String key, String upload, Runnable fence, Writer writer) throws IOException {
        List<CompletedPart> parts = new ArrayList<>();
        OutputStream target = new Chunks(PART, (bytes, length, last) -> {
            if (length > 0) {
                fence.run();
                int number = parts.size() + 1;
                String tag = s3.uploadPart(
                                request -> request.bucket(name)
                                        .key(key)
                                        .uploadId(upload)
                                        .partNumber(number),
                                RequestBody.fromContentProvider(
                                        () -> new ByteArrayInputStream(bytes, 0, length),
                                        length,
                                        "application/octet-stream"))
                        .eTag();
                parts.add(CompletedPart.builder().partNumber(number).eTag(tag).build());
            }
        });
        writer.write(target);
        target.close();
        return parts;
    }

    private void abort(String key, String upload) {
        try {
            s3.abortMultipartUpload(request -> request.bucket(name).key(key).uploadId(upload));
        } catch (SdkException e) {
            LOG.warn("Cannot remove the unfinished upload of {}: {}", key, e.getMessage());
        }
    }
}
