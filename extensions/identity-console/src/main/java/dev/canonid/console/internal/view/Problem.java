package dev.canonid.console.internal.view;

/** Why a request came to nothing. */
public record Problem(String title, String advice) {}
