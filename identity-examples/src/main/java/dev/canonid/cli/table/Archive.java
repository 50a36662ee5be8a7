package dev.canonid.cli.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.canonid.cli.output.Failure;
import dev.canonid.cli.output.Words;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** Checks the zip file that a workbook is, before any of it is parsed. */
final class Archive {
  static final long MEGABYTE = 1_000_000;
  static final long MAX_BYTES = 1_000 * MEGABYTE;

  /** The texts that cells share are held in memory. */
  private static final long MAX_SHARED_TEXT = 100 * MEGABYTE;

  private static final int MAX_RATIO = 100;
  private static final long ALLOWED_AT_ANY_RATIO = 10 * MEGABYTE;

  private static final int MAX_SETTINGS = 1_000_000;
  private static final Pattern RECALCULATES = Pattern.compile("fullCalcOnLoad=[\"'](1|true)");

  /**
   * What the workbook's reader does not tell.
   *
   * @param uncalculated whether a program wrote it and left the formulas for Excel to work out
   */
  record Traits(boolean hasStyles, boolean uncalculated) {}

  private Archive() {}

  /** Refuses one that is corrupt, is no workbook or unpacks to too much. */
  static Traits check(TextFile file) throws IOException {
    try (ZipFile zip = new ZipFile(file.path().toFile())) {
      List<? extends ZipEntry> parts = zip.stream().toList();
      List<String> names = parts.stream().map(Archive::name).toList();
      if (!names.contains("[content_types].xml") || names.contains("xl/workbook.bin")) {
        throw Failure.badInput(
            file + " is a zip file but no .xlsx workbook. Unpack it, or save it as .xlsx or CSV.");
      }
      long limit = Math.min(MAX_BYTES, Math.max(ALLOWED_AT_ANY_RATIO, MAX_RATIO * file.size()));
      long left = limit;
      for (ZipEntry part : parts) {
        if (part.getSize() > left) {
          throw tooLarge(file, "unpacks", limit);
        }
        if (name(part).contains("sharedstrings") && part.getSize() > MAX_SHARED_TEXT) {
          throw tooLarge(file, "has texts that unpack", MAX_SHARED_TEXT);
        }
        left -= part.getSize();
      }
      for (ZipEntry part : parts) {
        verify(zip, part);
      }
      return new Traits(
          names.stream().anyMatch(n -> n.endsWith("styles.xml")), isUncalculated(zip));
    }
  }

  private static boolean isUncalculated(ZipFile zip) throws IOException {
    ZipEntry settings = zip.getEntry("xl/workbook.xml");
    if (settings == null) {
      return false;
    }
    try (InputStream bytes = zip.getInputStream(settings)) {
      return RECALCULATES.matcher(new String(bytes.readNBytes(MAX_SETTINGS), UTF_8)).find();
    }
  }

  /** The stated size is only a claim, and the workbook's reader checks neither it nor the sum. */
  private static void verify(ZipFile zip, ZipEntry part) throws IOException {
    CRC32 sum = new CRC32();
    byte[] buffer = new byte[8_192];
    long left = part.getSize();
    try (InputStream bytes = zip.getInputStream(part)) {
      for (int count = bytes.read(buffer); count >= 0; count = bytes.read(buffer)) {
        left -= count;
        if (left < 0) {
          throw new ZipException(part.getName() + " unpacks past the size that it states");
        }
        sum.update(buffer, 0, count);
      }
    }
    if (sum.getValue() != part.getCrc()) {
      throw new ZipException(part.getName() + " is corrupt");
    }
  }

  private static String name(ZipEntry part) {
    return part.getName().toLowerCase(Locale.ROOT);
  }

  static Failure tooLarge(Object file, String verb, long limit) {
    return Failure.badInput(
        "%s %s past the limit of %s MB. Save the sheet as CSV, which may be of any size."
            .formatted(file, verb, Words.number(limit / MEGABYTE)));
  }
}
