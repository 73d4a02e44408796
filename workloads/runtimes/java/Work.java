interface Work {
  /** Does one iteration, and returns what the workload holds, so that it cannot be left unmade. */
  Object run(Sink sink);

  /** The loop of `run`, with numbers in the place of strings. */
  default void bare(Sink sink) {}
}
