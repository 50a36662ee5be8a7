package dev.canonid.cli;

import picocli.CommandLine.Command;

@Command(name = "work")
final class WorkCommand {}
