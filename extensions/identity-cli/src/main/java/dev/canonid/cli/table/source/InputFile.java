package dev.canonid.cli.table.source;

import static java.util.Objects.requireNonNullElse;
import static org.dhatim.fastexcel.reader.ReadableWorkbook.isOLE2Header;
import static org.dhatim.fastexcel.reader.ReadableWorkbook.isOOXMLZipHeader;

import dev.canonid.cli.output.Failure;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PushbackInputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.input.TeeInputStream;
import org.jspecify.annotations.Nullable;

/** A file that can be read more than once. A pipe or a .gz is first saved to a temporary file. */
public final class InputFile implements Closeable {
  private static final int SIGNATURE_LENGTH = 8;

  private final String name;
  private final Path original;
  private final String format;
  private final Charset encoding;
  private final boolean isWorkbook;
  private Path path;
  private UnaryOperator<InputStream> meter = UnaryOperator.identity();

  /**
   * Opens the file, or standard input for {@code -}.
   *
   * @param format an ending such as {@code json.gz}, which counts in place of the file's own
   */
  public InputFile(Path path, Charset encoding, @Nullable String format) throws IOException {
    boolean isStandardInput = path.toString().equals("-");
    String ending = (format == null ? path.toString() : "." + format).toLowerCase(Locale.ROOT);
    this.name = isStandardInput ? "standard input" : path.toString();
    this.format = ending.replaceFirst("\\.gz$", "");
    this.original = path;
    this.path = path;
    this.encoding = encoding;
    boolean isPacked = ending.endsWith(".gz");
    if (Files.isDirectory(path) && !isStandardInput) {
      throw Failure.badInput(path + " is a folder, not a file.");
    }
    InputStream source = isStandardInput ? System.in : Files.newInputStream(path);
    try (source;
        var bytes =
            new PushbackInputStream(isPacked ? unpacked(source) : source, SIGNATURE_LENGTH)) {
      this.isWorkbook = startsLikeWorkbook(bytes);
      if (isStandardInput || isPacked || !Files.isRegularFile(path)) {
        replaceWith(out -> save(bytes, out));
      }
    } catch (IOException e) {
      String cause = requireNonNullElse(e.getMessage(), "it is cut off.");
      throw Failure.badInput(name + " cannot be read to its end: " + cause);
    }
  }

  /** The JDK's gzip stream takes a pause in a pipe for the end of a file with several members. */
  private static InputStream unpacked(InputStream bytes) throws IOException {
    return GzipCompressorInputStream.builder()
        .setInputStream(bytes)
        .setDecompressConcatenated(true)
        .get();
  }

  private boolean startsLikeWorkbook(PushbackInputStream bytes) throws IOException {
    byte[] first = bytes.readNBytes(SIGNATURE_LENGTH);
    bytes.unread(first);
    byte[] signature = Arrays.copyOf(first, SIGNATURE_LENGTH);
    // An encrypted .xlsx has the same container as an .xls file.
    if (isOLE2Header(signature)) {
      throw Failure.badInput(
          name
              + " is an old .xls workbook, or one with a password. Save it as .xlsx without a password, or as CSV.");
    }
    return isOOXMLZipHeader(signature);
  }

  /** Reads a temporary copy from here on. Only the user may read it, since it holds their IDs. */
  void replaceWith(IOConsumer<OutputStream> content) throws IOException {
    Path copy = Files.createTempFile("canonid-", ".tmp");
    // It must also go after a refusal or Ctrl-C.
    copy.toFile().deleteOnExit();
    try (OutputStream out = Files.newOutputStream(copy)) {
      content.accept(out);
    }
    close();
    path = copy;
  }

  /** Applies the limits while it saves, so that an endless line does not fill the disk. */
  private void save(InputStream bytes, OutputStream out) throws IOException {
    long limit = WorkbookArchive.MAX_BYTES;
    if (endsIn(".json")) {
      bytes.transferTo(out);
    } else if (!isWorkbook) {
      IOUtils.consume(new StrictTextReader(name, new TeeInputStream(bytes, out), encoding));
    } else if (IOUtils.copyLarge(bytes, out, 0, limit + 1) > limit) {
      throw WorkbookArchive.tooLarge(this, "goes", limit);
    }
  }

  public boolean isWorkbook() {
    return isWorkbook;
  }

  public boolean endsIn(String ending) {
    return format.endsWith(ending);
  }

  Path path() {
    return path;
  }

  /** Has the bytes of each later reading pass through this, to show progress. */
  public void watch(UnaryOperator<InputStream> meter) {
    this.meter = meter;
  }

  /** Starts a reading from the top. */
  public StrictTextReader read() throws IOException {
    return new StrictTextReader(name, meter.apply(Files.newInputStream(path)), encoding);
  }

  public long size() throws IOException {
    return Files.size(path);
  }

  public Failure unreadable(long line, String cause) {
    return Failure.unreadable(name, line, cause);
  }

  @Override
  public void close() throws IOException {
    if (!path.equals(original)) {
      Files.deleteIfExists(path);
    }
  }

  @Override
  public String toString() {
    return name;
  }
}
