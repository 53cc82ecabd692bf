package io.hostplane.support.registry;

import io.hostplane.pki.Sha256;
import java.util.Optional;

/** One place to ask for an image, with the cluster's credentials for that place. */
record ImageSource(ImageName name, Optional<BasicAuth> login) {
    /** Equal only for the same place and credentials, and reveals neither. */
    String fingerprint() {
        return Sha256.of(name + " " + login.map(BasicAuth::basic).orElse(""));
    }
}
