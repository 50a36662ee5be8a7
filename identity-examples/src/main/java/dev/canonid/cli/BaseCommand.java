package dev.canonid.cli;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/**
 * A command. {@link #call} returns an {@link Exit} code or throws; {@link Failure#from} turns what
 * it throws into a message.
 */
abstract class BaseCommand implements Callable<Integer> {
  @Spec @Nullable CommandSpec spec;

  final Output output() {
    return main().output();
  }

  final Map<String, String> environment() {
    return main().environment();
  }

  private Main main() {
    return (Main) requireNonNull(spec).root().userObject();
  }
}
