package dev.canonid.cli;

import picocli.CommandLine.Command;

@Command(name = "payment")
final class PaymentDemo {}
