package dev.canonid.internal.sync;

import dev.canonid.LoadRow;
import java.util.List;

/**
 * Rows and findings that belong together. Dossiers sort by owner, then by line.
 *
 * @param owner the entity that they are about
 */
record Dossier(Owner owner, List<LoadRow> rows, List<Finding> findings) {
  static Dossier of(Owner owner, LoadRow row) {
    return new Dossier(owner, List.of(row), List.of());
  }

  static Dossier of(Finding finding) {
    return new Dossier(finding.subject().owner(), List.of(), List.of(finding));
  }

  static Spool<Dossier> spool() {
    return new Spool<>(Dossier::pack, Dossier::unpack);
  }

  /** A measure of its memory: its findings and its rows' cells. */
  int weight() {
    return findings.size() + rows.stream().mapToInt(row -> row.cells().size()).sum();
  }

  void pack(Packed out) {
    owner.pack(out);
    out.put(rows, Dossier::packRow).put(findings, Finding::pack);
  }

  static Dossier unpack(Packed in) {
    return new Dossier(Owner.unpack(in), in.list(Dossier::unpackRow), in.list(Finding::unpack));
  }

  private static void packRow(LoadRow row, Packed out) {
    out.put(row.line())
        .put(row.type())
        .put(row.canonicalId().orElse(""))
        .put(row.createdAt().orElse(""))
        .put(row.cells(), (cell, cells) -> cells.put(cell.system()).put(cell.value()))
        .put(row.isPassedOver());
  }

  /** Only cells that passed the checks are packed, so they are vouched for. */
  private static LoadRow unpackRow(Packed in) {
    LoadRow row =
        LoadRow.of(in.number(), in.text())
            .withCanonicalId(in.text())
            .withCreatedAt(in.text())
            .withVerbatimIds();
    for (long cells = in.number(); cells > 0; cells--) {
      row = row.with(in.text(), in.text());
    }
    return in.flag() ? row.passedOver() : row;
  }
}
