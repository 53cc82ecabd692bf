package io.hostplane.client.kubeconfig;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.Authenticator;
import java.net.InetSocketAddress;
import java.net.PasswordAuthentication;
import java.net.Proxy;
import java.net.Socket;
import java.net.URI;
import java.util.Base64;
import java.util.List;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/** Opens a connection to the server's port, through its proxy if it has one. The proxy resolves the server's name. */
record Dialer(Server server, SSLSocketFactory tls) {
    static final int TIMEOUT_MILLIS = 30_000;

    private static final int LONGEST_HEAD = 1 << 16;

    Socket dial() throws IOException {
        URI url = server.url();
        if (server.proxy().isEmpty()) {
            return connect(Proxy.NO_PROXY, address(url));
        }
        URI proxy = server.proxy().get();
        if (proxy.getScheme().startsWith("socks5")) {
            if (proxy.getUserInfo() != null) {
                Authenticator.setDefault(new SocksLogin(proxy));
            }
            return connect(
                    new Proxy(Proxy.Type.SOCKS, address(proxy)),
                    InetSocketAddress.createUnresolved(Server.host(url), Server.port(url)));
        }
        Socket socket = connect(Proxy.NO_PROXY, address(proxy));
        try {
            return tunnel(proxy.getScheme().equals("https") ? secure(socket, proxy) : socket, proxy);
        } catch (IOException e) {
            socket.close();
            throw e;
        }
    }

    /** Reads the header lines of an HTTP message, and no byte beyond them. */
    static List<String> head(Socket socket) throws IOException {
        socket.setSoTimeout(TIMEOUT_MILLIS);
        InputStream input = socket.getInputStream();
        StringBuilder head = new StringBuilder();
        while (head.indexOf("\r\n\r\n", head.length() - 4) < 0) {
            int next = input.read();
            if (next < 0 || head.length() > LONGEST_HEAD) {
                throw new EOFException("no answer in HTTP");
            }
            head.append((char) next);
        }
        socket.setSoTimeout(0);
        return head.toString().lines().toList();
    }

    private Socket tunnel(Socket socket, URI proxy) throws IOException {
        String login = proxy.getUserInfo() == null
                ? ""
                : "Proxy-Authorization: Basic %s\r\n"
                        .formatted(
                                Base64.getEncoder().encodeToString(login(proxy).getBytes(UTF_8)));
        socket.getOutputStream()
                .write("CONNECT %1$s:%2$s HTTP/1.1\r\nHost: %1$s:%2$s\r\n%3$s\r\n"
                        .formatted(server.url().getHost(), Server.port(server.url()), login)
                        .getBytes(ISO_8859_1));
        String status = head(socket).get(0);
        if (!status.matches("HTTP/\\S+ 200( .*)?")) {
            throw new IOException("it answers " + status.replaceAll("[^ -~]", " "));
        }
        return socket;
    }

    /** As in kubectl, the cluster's CAs and its tls-server-name apply to the proxy too. */
    private Socket secure(Socket plain, URI proxy) throws IOException {
        String name = server.entry().text("tls-server-name").orElse(Server.host(proxy));
        SSLSocket socket = (SSLSocket) tls.createSocket(plain, name, Server.port(proxy), true);
        SSLParameters parameters = socket.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        socket.setSSLParameters(parameters);
        socket.setSoTimeout(TIMEOUT_MILLIS);
        return socket;
    }

    private static Socket connect(Proxy proxy, InetSocketAddress address) throws IOException {
        Socket socket = new Socket(proxy);
        try {
            socket.connect(address, TIMEOUT_MILLIS);
            socket.setTcpNoDelay(true);
            return socket;
        } catch (IOException e) {
            socket.close();
            throw e;
        }
    }

    private static InetSocketAddress address(URI url) {
        return new InetSocketAddress(Server.host(url), Server.port(url));
    }

    private static String login(URI proxy) {
        return proxy.getUserInfo().contains(":") ? proxy.getUserInfo() : proxy.getUserInfo() + ":";
    }

    /** Supplies a SOCKS password, which the JDK accepts only from an authenticator. */
    private static final class SocksLogin extends Authenticator {
        private final URI proxy;

        SocksLogin(URI proxy) {
            this.proxy = proxy;
        }

        @Override
        protected @Nullable PasswordAuthentication getPasswordAuthentication() {
            String[] parts = login(proxy).split(":", 2);
            return "SOCKS5".equals(getRequestingProtocol()) && getRequestingPort() == Server.port(proxy)
                    ? new PasswordAuthentication(parts[0], parts[1].toCharArray())
                    : null;
        }
    }
}
