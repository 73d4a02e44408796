/** A workload whose bare loop is so many turns, each with a load that cannot be hoisted. */
abstract class Loop implements Work {
  private volatile int one = 1;
  final int turns;
  private final int writes;

  Loop(int turns, int writes) {
    this.turns = turns;
    this.writes = writes;
  }

  @Override
  public final void bare(Sink sink) {
    long total = 0;
    for (int left = turns; left > 0; left--) total += one;
    for (int left = writes; left > 0; left--) sink.write("");
    sink.count(total);
  }
}
