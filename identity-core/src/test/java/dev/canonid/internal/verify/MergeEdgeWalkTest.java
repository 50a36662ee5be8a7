package dev.canonid.internal.verify;

import static dev.canonid.internal.engine.EntityRows.withEdge;
import static org.assertj.core.api.Assertions.assertThat;

import dev.canonid.CanonicalId;
import dev.canonid.EntityType;
import dev.canonid.internal.engine.EntityRows;
import dev.canonid.spi.EntityRow;
import dev.canonid.spi.RowReader;
import java.lang.reflect.Proxy;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class MergeEdgeWalkTest {
  private final List<CanonicalId> ids = Stream.generate(CanonicalId::generate).limit(40).toList();
  private final Map<CanonicalId, EntityRow> rows = new HashMap<>();

  @Test
  void agreesWithAPlainWalkOverChainsCirclesAndMissingRows() {
    Random random = new Random(3);
    for (int round = 0; round < 300; round++) {
      for (CanonicalId id : ids.subList(1, ids.size())) {
        EntityRow row = EntityRows.fresh(id, EntityType.of("order"), Instant.EPOCH, null);
        EntityRow.Edge edge =
            new EntityRow.Edge(ids.get(random.nextInt(ids.size())), id.value(), Instant.EPOCH);
        rows.put(id, random.nextInt(20) == 0 ? row : withEdge(row, edge));
      }
      List<EntityRow> starts =
          ids.subList(1, 2 + random.nextInt(6)).stream().map(rows::get).toList();

      MergeEdgeWalk roots = MergeEdgeWalk.above(reader(), starts);

      starts.forEach(row -> assertThat(roots.rootOf(row.id())).isEqualTo(walk(row)));
    }
  }

  private Optional<EntityRow> walk(EntityRow start) {
    return Stream.iterate(start, Objects::nonNull, row -> rows.get(row.edge().parent()))
        .limit(ids.size())
        .filter(row -> row.edge() == null)
        .findFirst();
  }

  private RowReader reader() {
    return (RowReader)
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {RowReader.class},
            (self, entities, arguments) ->
                ((Collection<?>) arguments[0])
                    .stream().map(rows::get).filter(Objects::nonNull).toList());
  }
}
