package io.hostplane.support.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;

/**
 * Walks a tar archive in constant memory. Extended headers pass as entries of their own, so a path is known only as far
 * as the plain header has room for it. General readers load those headers whole, at whatever size an image claims.
 */
final class TarReader {
    private static final int BLOCK = 512;

    private record Field(int offset, int length) {}

    private static final Field NAME = new Field(0, 100);
    private static final Field SIZE = new Field(124, 12);
    private static final Field TYPE = new Field(156, 1);
    private static final Field MAGIC = new Field(257, 6);
    private static final Field PREFIX = new Field(345, 155);

    private final InputStream archive;
    private final byte[] header = new byte[BLOCK];
    private long size;
    private long unread;

    TarReader(InputStream archive) {
        this.archive = archive;
    }

    /** Moves to the next entry, unless the archive ends. */
    boolean next() throws IOException {
        archive.skipNBytes(unread);
        int count = archive.readNBytes(header, 0, BLOCK);
        if (count == 0 || header[0] == 0) {
            return false;
        }
        if (count < BLOCK) {
            throw new EOFException();
        }
        try {
            size = Long.parseUnsignedLong(text(SIZE).strip(), 8);
        } catch (NumberFormatException e) {
            throw new IOException("Not a tar header", e);
        }
        unread = footprint() - BLOCK;
        return true;
    }

    /** Relative to the root. */
    String path() {
        String path = text(MAGIC).equals("ustar") ? text(PREFIX) + "/" + text(NAME) : text(NAME);
        int start = 0;
        while (path.startsWith("/", start) || path.startsWith("./", start)) {
            start++;
        }
        return path.substring(start);
    }

    boolean isFile() {
        return text(TYPE).isEmpty() || text(TYPE).equals("0");
    }

    long size() {
        return size;
    }

    /** With the header and the padding. */
    long footprint() {
        return BLOCK + (size + BLOCK - 1) / BLOCK * BLOCK;
    }

    byte[] content() throws IOException {
        byte[] content = archive.readNBytes(Math.toIntExact(size));
        if (content.length < size) {
            throw new EOFException();
        }
        unread -= size;
        return content;
    }

    private String text(Field field) {
        int length = 0;
        while (length < field.length() && header[field.offset() + length] != 0) {
            length++;
        }
        return new String(header, field.offset(), length, UTF_8);
    }
}
