package dev.canonid.cli.table;

import java.util.List;

/**
 * An ID as a row writes it, before any check.
 *
 * @param parts the cells that fill the template, none of them blank
 */
record Candidate(String system, Template template, List<Part> parts) {
  /** A cell, or one of the values in a cell that has several. */
  record Part(String text, Shape shape) {
    static Part of(String text) {
      return new Part(text, Shape.of(text));
    }

    Part unwrapped() {
      if (shape != Shape.WRAPPED) {
        return this;
      }
      Part inner = of(Row.strip(text.substring(2, text.length() - 1)));
      // No spreadsheet has taken it for a number or a date.
      return switch (inner.shape) {
        case FLOAT, DATE, ROUNDED, WRAPPED -> new Part(inner.text, Shape.PLAIN);
        default -> inner;
      };
    }
  }

  String text() {
    return template.fill(parts);
  }

  boolean has(Shape shape) {
    for (Part part : parts) {
      if (part.shape() == shape) {
        return true;
      }
    }
    return false;
  }

  /** Whether all of it may mean "no value". With another part, the ID still tells rows apart. */
  boolean mayBeJunk() {
    for (Part part : parts) {
      if (!part.unwrapped().shape().mayBeJunk()) {
        return false;
      }
    }
    return true;
  }

  /** Whether no check could find fault with any part. */
  boolean isPlain() {
    for (Part part : parts) {
      if (part.shape() != Shape.PLAIN && part.shape() != Shape.DOTTED) {
        return false;
      }
    }
    return true;
  }

  Candidate unwrapped() {
    return has(Shape.WRAPPED)
        ? new Candidate(system, template, parts.stream().map(Part::unwrapped).toList())
        : this;
  }
}
