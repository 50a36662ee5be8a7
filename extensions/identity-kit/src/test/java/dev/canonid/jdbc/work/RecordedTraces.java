package dev.canonid.jdbc.work;

import io.micrometer.observation.ObservationHandler.FirstMatchingCompositeObservationHandler;
import io.micrometer.observation.ObservationRegistry;
import io.micrometer.tracing.handler.DefaultTracingObservationHandler;
import io.micrometer.tracing.handler.PropagatingReceiverTracingObservationHandler;
import io.micrometer.tracing.handler.PropagatingSenderTracingObservationHandler;
import io.micrometer.tracing.otel.bridge.OtelCurrentTraceContext;
import io.micrometer.tracing.otel.bridge.OtelPropagator;
import io.micrometer.tracing.otel.bridge.OtelTracer;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.api.trace.propagation.W3CTraceContextPropagator;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.propagation.ContextPropagators;
import io.opentelemetry.sdk.trace.ReadWriteSpan;
import io.opentelemetry.sdk.trace.ReadableSpan;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.SpanProcessor;
import io.opentelemetry.sdk.trace.data.SpanData;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** OpenTelemetry's tracer, wired as Spring Boot does, with its spans kept in memory. */
public final class RecordedTraces implements SpanProcessor {
  private final List<ReadableSpan> spans = new CopyOnWriteArrayList<>();

  /** Returns a registry with a tracer of its own, as a new process has. */
  public ObservationRegistry newRegistry() {
    Tracer otel = SdkTracerProvider.builder().addSpanProcessor(this).build().get("test");
    OtelTracer tracer = new OtelTracer(otel, new OtelCurrentTraceContext(), event -> {});
    OtelPropagator w3c =
        new OtelPropagator(
            ContextPropagators.create(W3CTraceContextPropagator.getInstance()), otel);
    ObservationRegistry registry = ObservationRegistry.create();
    registry
        .observationConfig()
        .observationHandler(
            new FirstMatchingCompositeObservationHandler(
                new PropagatingReceiverTracingObservationHandler<>(tracer, w3c),
                new PropagatingSenderTracingObservationHandler<>(tracer, w3c),
                new DefaultTracingObservationHandler(tracer)));
    return registry;
  }

  /** Returns the spans in the order in which they began, whether or not they have ended. */
  public List<SpanData> spans() {
    return spans.stream().map(ReadableSpan::toSpanData).toList();
  }

  @Override
  public void onStart(Context parent, ReadWriteSpan span) {
    spans.add(span);
  }

  @Override
  public boolean isStartRequired() {
    return true;
  }

  @Override
  public void onEnd(ReadableSpan span) {}

  @Override
  public boolean isEndRequired() {
    return false;
  }
}
