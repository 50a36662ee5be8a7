package dev.canonid.verification.benchmark;

import dev.canonid.jdbc.servers.Server.Flavor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.apache.commons.io.file.PathUtils;

/** The entry point of the benchmarks. docs/performance.md has the commands and the figures. */
public final class Benchmarks {
  private Benchmarks() {}

  /** Takes what to run, and optionally a pattern for the work to compare. */
  public static void main(String[] args) throws Exception {
    Pattern only = Pattern.compile(args.length > 1 ? args[1] : ".*");
    Path folder = Files.createTempDirectory("canonid-benchmark");
    try {
      switch (args[0]) {
        case "ratios" -> {
          RatioReport.onPostgres(only);
          RatioReport.onH2(folder, only);
        }
        case "postgresql" -> RatioReport.onPostgres(only);
        case "mysql" -> RatioReport.onInnoDb(Flavor.MYSQL, "MySQL", only);
        case "mariadb" -> RatioReport.onInnoDb(Flavor.MARIADB, "MariaDB", only);
        case "h2" -> RatioReport.onH2(folder, only);
        case "growth" -> GrowthReport.tenfold(folder);
        case "h2-size" -> H2FileReport.run(folder);
        case "published" -> PublishedRun.run();
        case "bulk" -> BulkReport.on(args[1], folder);
        case "kafka" -> KafkaOutboxReport.main(args);
        case "worker" -> WorkerReport.main(Arrays.copyOfRange(args, 1, args.length));
        case "start" -> StartReport.run(folder);
        case "messages" -> MessageBenchmark.onPostgres(only);
        case "operations" -> OperationsReport.onPostgres();
        case "poll" -> IdlePollReport.onPostgres();
        case "sync" -> NightlySyncReport.onPostgres(folder);
        case "translate" -> TranslateReport.onPostgres(folder);
        case "query" -> QueryImportReport.onPostgres(folder);
        case "whole-map" -> WholeMapReport.onPostgres(folder);
        default ->
            throw new IllegalArgumentException(
                "name one of: published, ratios, postgresql, mysql, mariadb, h2, growth, messages, operations, poll, sync, translate, query, h2-size, whole-map, bulk, kafka, worker, start");
      }
    } finally {
      PathUtils.deleteDirectory(folder);
    }
  }
}
