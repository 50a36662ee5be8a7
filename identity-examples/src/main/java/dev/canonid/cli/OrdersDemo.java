package dev.canonid.cli;

import picocli.CommandLine.Command;

@Command(name = "orders")
final class OrdersDemo {}
