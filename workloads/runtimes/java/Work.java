interface Work {
  /** Does one iteration, and returns what the workload holds, so that it cannot be left unmade. */
  Object run(Sink sink);
}
