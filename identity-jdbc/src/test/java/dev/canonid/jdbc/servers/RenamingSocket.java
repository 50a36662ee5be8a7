package dev.canonid.jdbc.servers;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.mysql.cj.conf.PropertySet;
import com.mysql.cj.protocol.StandardSocketFactory;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.SocketFactory;

/**
 * Gives each test database a default schema of its own.
 *
 * <p>A schema is a database on these servers, so each has only one "canonid", and the suites would
 * need a server for every map. Instead, a connection that logs in to {@code app123456} sends {@code
 * m123456} in place of that name. It is as long, so drivers and server notice nothing.
 */
public final class RenamingSocket extends Socket {
  private static final String SCHEMA = "canonid";
  private static final Pattern LOGIN = Pattern.compile("app([0-9a-z]{6})\0");

  /** The name as SQL has it: in quotes, before a table's, or at the end of a packet. */
  private static final Pattern NAME =
      Pattern.compile("(?<![\\w./-])" + SCHEMA + "(?=[`\"';]|\\.[a-z*]|$)");

  private String ownName;

  static String newDatabaseName() {
    long smallest = Long.parseLong("100000", 36);
    return "app" + Long.toString(ThreadLocalRandom.current().nextLong(smallest, 36 * smallest), 36);
  }

  @Override
  public OutputStream getOutputStream() throws IOException {
    return new FilterOutputStream(super.getOutputStream()) {
      @Override
      public void write(byte[] bytes, int from, int length) throws IOException {
        out.write(renamed(new String(bytes, from, length, ISO_8859_1)).getBytes(ISO_8859_1));
      }
    };
  }

  private String renamed(String packet) {
    if (ownName == null) {
      Matcher login = LOGIN.matcher(packet);
      ownName = login.find() ? "m" + login.group(1) : SCHEMA;
      return packet;
    }
    StringBuilder renamed = new StringBuilder(packet);
    Matcher name = NAME.matcher(packet).useTransparentBounds(true);
    for (int at = packet.indexOf(SCHEMA); at >= 0; at = packet.indexOf(SCHEMA, at + 1)) {
      if (name.region(at, packet.length()).lookingAt()) {
        renamed.replace(at, name.end(), ownName);
      }
    }
    return renamed.toString();
  }

  /** For the option {@code socketFactory} of MySQL's driver. */
  public static final class ForMySql extends StandardSocketFactory {
    @Override
    protected Socket createSocket(PropertySet settings) {
      return new RenamingSocket();
    }
  }

  /** For the same option of MariaDB's driver, which connects a socket itself. */
  public static final class ForMariaDb extends SocketFactory {
    @Override
    public Socket createSocket() {
      return new RenamingSocket();
    }

    @Override
    public Socket createSocket(String host, int port) {
      throw new UnsupportedOperationException();
    }

    @Override
    public Socket createSocket(String host, int port, InetAddress local, int localPort) {
      throw new UnsupportedOperationException();
    }

    @Override
    public Socket createSocket(InetAddress host, int port) {
      throw new UnsupportedOperationException();
    }

    @Override
    public Socket createSocket(InetAddress host, int port, InetAddress local, int localPort) {
      throw new UnsupportedOperationException();
    }
  }
}
