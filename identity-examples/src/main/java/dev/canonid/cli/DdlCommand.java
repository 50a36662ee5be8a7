package dev.canonid.cli;

import picocli.CommandLine.Command;

@Command(name = "ddl")
final class DdlCommand {}
