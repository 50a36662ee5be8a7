package dev.canonid.verification.benchmark;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Runs the benchmarks whose figures docs/performance.md gives, each in a JVM of its own. */
final class PublishedRun {
  private static final String HEAP = "-Xms2g -Xmx2g -XX:+AlwaysPreTouch ";
  private static final String LONG_WARM_UP = "-Dwarmup=50 -Drounds=21";
  private static final String SMALL_MAP = "-Dwarmup=40 -Drounds=9 -Daliases=100000";
  private static final String FEW = "[^+]*/(resolve|registerNew|message|messageBatch)/1";

  /** The JVM's options, and the benchmark's arguments. */
  private record Part(String options, String arguments) {}

  private static final List<Part> PARTS =
      List.of(
          new Part("-Drounds=3 -Dwarmup=2", "kafka"),
          new Part("", "worker latency"),
          new Part("-Daliases=600000", "bulk postgresql"),
          new Part(
              LONG_WARM_UP,
              "postgresql PostgreSQL/(resolve|resolveAll|resolveCached|externalId|registerNew|aliasKnown|merge|message|messageBatch|call|outbox)/1"),
          new Part("-Dwarmup=16 -Drounds=9", "postgresql .*1ms/(message|messageBatch)/1"),
          new Part("", "whole-map"),
          new Part("-Daliases=10000000", "whole-map"),
          new Part("-Dprefix=urn:example:shop:order:", "whole-map"),
          new Part("", "start"),
          new Part("", "h2-size"),
          new Part("-Daliases=180000", "bulk mysql"),
          new Part("-Daliases=180000", "bulk mariadb"),
          new Part("", "query"),
          new Part(SMALL_MAP, "mysql " + FEW),
          new Part(SMALL_MAP, "mariadb " + FEW),
          new Part(SMALL_MAP, "h2 " + FEW),
          new Part("-Dwarmup=16 -Drounds=9", "messages toLegacy|toCanonical|bindAll"));

  private PublishedRun() {}

  /** Runs every part, also after one has failed. */
  static void run() throws IOException, InterruptedException {
    List<String> failed = new ArrayList<>();
    for (Part part : PARTS) {
      System.out.printf("%n%s %s%n", part.arguments(), part.options());
      try {
        ChildJvm.run(
            Benchmarks.class,
            List.of((HEAP + part.options()).split(" ")),
            part.arguments().split(" "));
      } catch (IllegalStateException e) {
        failed.add(part.arguments());
      }
    }
    if (!failed.isEmpty()) {
      throw new IllegalStateException("these failed: " + failed);
    }
  }
}
