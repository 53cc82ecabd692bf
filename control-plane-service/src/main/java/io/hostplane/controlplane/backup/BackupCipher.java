package io.hostplane.controlplane.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.List;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.Mac;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * Encrypts a stream in chunks, by the STREAM construction: each chunk's nonce holds its number and whether it is the last,
 * so that none can be changed, moved or cut off. The cipher is ChaCha20-Poly1305, as AES is slow without the JVM's optimizing compiler.
 */
final class BackupCipher {
    static final int FORMAT_VERSION = 1;

    private static final byte[] MAGIC = "hostplane-backup".getBytes(UTF_8);
    private static final int KEY_ID = 8;
    private static final int SALT = 32;
    private static final int HEADER = MAGIC.length + Integer.BYTES + KEY_ID + SALT;
    private static final int CHUNK = 64 << 10;
    private static final int TAG = 16;
    private static final SecureRandom RANDOM = new SecureRandom();

    private final SecretKeySpec key;
    private long chunks;

    private BackupCipher(String userKey, byte[] header) {
        this.key = new SecretKeySpec(hmac(userKey, header), "ChaCha20");
    }

    /** Closing the result writes the last chunk, and leaves the target open. */
    static OutputStream encrypting(OutputStream target, String userKey) throws IOException {
        byte[] salt = new byte[SALT];
        RANDOM.nextBytes(salt);
        byte[] header = ByteBuffer.allocate(HEADER)
                .put(MAGIC)
                .putInt(FORMAT_VERSION)
                .put(idOf(userKey))
                .put(salt)
                .array();
        target.write(header);
        BackupCipher seal = new BackupCipher(userKey, header);
        return new Chunks(
                CHUNK, (bytes, length, last) -> target.write(seal.next(Cipher.ENCRYPT_MODE, bytes, length, last)));
    }

    /** This method, and reading its result, throw {@link InvalidBackupException}. No byte is given out before its chunk has been checked. */
    static InputStream decrypting(InputStream source, List<String> userKeys) throws IOException {
        byte[] header = source.readNBytes(HEADER);
        if (header.length < HEADER || !Arrays.equals(header, 0, MAGIC.length, MAGIC, 0, MAGIC.length)) {
            throw new InvalidBackupException("is no backup of Hostplane");
        }
        int version = ByteBuffer.wrap(header).getInt(MAGIC.length);
        if (version != FORMAT_VERSION) {
            throw new InvalidBackupException(
                    "has format %d, and this Hostplane reads %d".formatted(version, FORMAT_VERSION));
        }
        byte[] id = Arrays.copyOfRange(header, HEADER - SALT - KEY_ID, HEADER - SALT);
        String userKey = userKeys.stream()
                .filter(it -> Arrays.equals(idOf(it), id))
                .findFirst()
                .orElseThrow(
                        () -> new InvalidBackupException(
                                "was encrypted with a key that is neither hostplane.backup.encryption-key nor among hostplane.backup.earlier-keys"));
        return new Opened(source, new BackupCipher(userKey, header));
    }

    private byte[] next(int mode, byte[] bytes, int length, boolean last) {
        byte[] nonce =
                ByteBuffer.allocate(12).putLong(chunks++).putInt(last ? 1 : 0).array();
        try {
            Cipher cipher = Cipher.getInstance("ChaCha20-Poly1305");
            cipher.init(mode, key, new IvParameterSpec(nonce));
            return cipher.doFinal(bytes, 0, length);
        } catch (AEADBadTagException e) {
            throw InvalidBackupException.damaged();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static byte[] idOf(String userKey) {
        return Arrays.copyOf(hmac(userKey, MAGIC), KEY_ID);
    }

    private static byte[] hmac(String userKey, byte[] message) {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(userKey.getBytes(UTF_8), mac.getAlgorithm()));
            return mac.doFinal(message);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static final class Opened extends InputStream {
        private final InputStream source;
        private final BackupCipher seal;
        private final byte[] sealed = new byte[CHUNK + TAG];
        private ByteBuffer plain = ByteBuffer.allocate(0);
        private boolean ended;

        Opened(InputStream source, BackupCipher seal) {
            this.source = source;
            this.seal = seal;
        }

        @Override
        public int read() throws IOException {
            return fill() ? Byte.toUnsignedInt(plain.get()) : -1;
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            if (!fill()) {
                return -1;
            }
            int count = Math.min(length, plain.remaining());
            plain.get(target, offset, count);
            return count;
        }

        private boolean fill() throws IOException {
            if (!plain.hasRemaining() && !ended) {
                int length = source.readNBytes(sealed, 0, sealed.length);
                if (length < TAG) {
                    throw InvalidBackupException.damaged();
                }
                ended = length < sealed.length;
                plain = ByteBuffer.wrap(seal.next(Cipher.DECRYPT_MODE, sealed, length, ended));
            }
            return plain.hasRemaining();
        }
    }
}
