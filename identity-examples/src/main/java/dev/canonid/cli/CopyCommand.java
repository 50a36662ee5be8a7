package dev.canonid.cli;

import picocli.CommandLine.Command;

@Command(name = "copy")
final class CopyCommand {}
