package dev.canonid.cli;

import picocli.CommandLine.Command;

@Command(name = "saga")
final class SagaDemo {}
