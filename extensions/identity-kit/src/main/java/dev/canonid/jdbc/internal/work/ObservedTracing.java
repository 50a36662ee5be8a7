package dev.canonid.jdbc.internal.work;

import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import io.micrometer.observation.transport.ReceiverContext;
import io.micrometer.observation.transport.SenderContext;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/** Tracing through Micrometer: new work is a producer's span, and each attempt a consumer's. */
public record ObservedTracing(ObservationRegistry registry) implements Tracing {
  @Override
  public Headers record(String kind, Headers headers) {
    if (headers.span() == Span.NONE && namesTrace(headers)) {
      return headers;
    }
    Map<String, String> injected = new HashMap<>();
    SenderContext<Map<String, String>> context =
        new SenderContext<>((carrier, name, value) -> injected.put(name, value));
    context.setCarrier(injected);
    // A tracer prefers the thread's span to a parent that is merely named, so this opens a scope.
    headers.span().inScope(() -> observation("enqueue", kind, context).start()).stop();
    Headers traced = headers.under(Span.NONE);
    try {
      for (Map.Entry<String, String> header : injected.entrySet()) {
        traced = traced.with(header.getKey(), header.getValue());
      }
      return traced;
    } catch (IllegalArgumentException pastTheLimit) {
      // To lose the trace is better than to refuse the work.
      return headers;
    }
  }

  @Override
  public Span begin(String operation, String kind, UUID work, Headers headers) {
    ReceiverContext<Headers> context = new ReceiverContext<>((carrier, name) -> carrier.get(name));
    context.setCarrier(headers);
    return new ObservedSpan(
        observation(operation, kind, context)
            .highCardinalityKeyValue("canonid.work.id", work.toString())
            .start());
  }

  private Observation observation(String operation, String kind, Observation.Context context) {
    return Observation.createNotStarted("canonid." + operation, () -> context, registry)
        .contextualName(operation + " " + kind)
        .lowCardinalityKeyValue("canonid.kind", kind);
  }

  /** An observation does not tell which format its tracer reads, so this knows W3C's and B3. */
  private static boolean namesTrace(Headers headers) {
    return Stream.of("traceparent", "b3", "X-B3-TraceId").anyMatch(headers::containsKey);
  }

  private record ObservedSpan(Observation observation) implements Span {
    @Override
    @SuppressWarnings("try") // Observation.scoped would record the exception.
    public <T, E extends Exception> T inScope(Code<T, E> code) throws E {
      try (Observation.Scope scope = observation.openScope()) {
        return code.run();
      }
    }

    @Override
    public void end(String outcome, boolean failed) {
      if (failed) {
        observation.error(new AttemptFailedException());
      }
      observation.lowCardinalityKeyValue("canonid.outcome", outcome).stop();
    }
  }

  /** Stands in for the real failure, whose text may quote an ID that no erasure could reach. */
  private static final class AttemptFailedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    AttemptFailedException() {
      super("It failed. `canonid work show` gives the cause.", null, false, false);
    }
  }
}
