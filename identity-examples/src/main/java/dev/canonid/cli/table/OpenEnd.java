package dev.canonid.cli.table;

/**
 * A file's last row, if no line end follows it.
 *
 * @param lacksCells whether it is shorter than the header, and no other row is
 */
public record OpenEnd(long line, boolean lacksCells) {}
