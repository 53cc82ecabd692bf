package io.hostplane.support.etcd;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.SocketAddress;
import java.net.SocketException;
import java.util.function.Predicate;
import javax.net.ssl.SSLSocketFactory;

/**
 * Checks the address that is actually dialled, since a tenant's name may resolve differently the second time. The JDK's
 * HTTPS client connects the plain socket that it gets here, and then asks for TLS on top of it.
 */
final class GuardedSockets extends SSLSocketFactory {
    static final class Refusal extends SocketException {}

    private final SSLSocketFactory tls;
    private final Predicate<InetSocketAddress> permitted;

    GuardedSockets(SSLSocketFactory tls, Predicate<InetSocketAddress> permitted) {
        this.tls = tls;
        this.permitted = permitted;
    }

    @Override
    public Socket createSocket() {
        return new Socket(Proxy.NO_PROXY) {
            @Override
            public void connect(SocketAddress target, int timeout) throws IOException {
                if (target instanceof InetSocketAddress server && !server.isUnresolved() && !permitted.test(server)) {
                    throw new Refusal();
                }
                super.connect(target, timeout);
            }
        };
    }

    @Override
    public Socket createSocket(Socket plain, String host, int port, boolean autoClose) throws IOException {
        return tls.createSocket(plain, host, port, autoClose);
    }

    @Override
    public Socket createSocket(String host, int port) throws IOException {
        throw new Refusal();
    }

    @Override
    public Socket createSocket(String host, int port, InetAddress from, int fromPort) throws IOException {
        throw new Refusal();
    }

    @Override
    public Socket createSocket(InetAddress host, int port) throws IOException {
        throw new Refusal();
    }

    @Override
    public Socket createSocket(InetAddress host, int port, InetAddress from, int fromPort) throws IOException {
        throw new Refusal();
    }

    @Override
    public String[] getDefaultCipherSuites() {
        return tls.getDefaultCipherSuites();
    }

    @Override
    public String[] getSupportedCipherSuites() {
        return tls.getSupportedCipherSuites();
    }
}
