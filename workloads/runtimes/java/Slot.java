import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.StringJoiner;

/** A workload with its input, and what its last iteration left. */
final class Slot {
  private final Work work;
  private final Sink sink;
  private Object result;

  Slot(Work work, Sink sink) {
    this.work = work;
    this.sink = sink;
  }

  Object answer(String command, long count) {
    return switch (command) {
      case "time" -> work instanceof Replay replay ? timePrepared(replay, count) : time(count);
      case "bare" -> bare(count);
      case "output" -> sink.output();
      case "allocated" -> allocated(count);
      case "weigh" -> Scale.weigh(work instanceof Replay replay ? replay.fullest(sink) : result);
      case "laps" -> laps((StringWork.ErbRequests) work);
      case "metric" -> ((CacheBudget) work).missPercent();
      default -> throw new IllegalArgumentException("unknown command " + command);
    };
  }

  private long time(long iterations) {
    long start = System.nanoTime();
    for (long left = iterations; left > 0; left--) iterate();
    return System.nanoTime() - start;
  }

  private long timePrepared(Replay replay, long iterations) {
    long total = 0;
    for (long left = iterations; left > 0; left--) {
      replay.prepare(sink);
      total += time(1);
    }
    return total;
  }

  private void iterate() {
    sink.clear();
    result = work.run(sink);
  }

  private long bare(long iterations) {
    long start = System.nanoTime();
    for (long left = iterations; left > 0; left--) idle();
    return System.nanoTime() - start;
  }

  private void idle() {
    sink.clear();
    work.bare(sink);
  }

  private long allocated(long iterations) {
    var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long total = 0;
    for (long left = iterations; left > 0; left--) {
      if (work instanceof Replay replay) replay.prepare(sink);
      long before = threads.getCurrentThreadAllocatedBytes();
      iterate();
      total += threads.getCurrentThreadAllocatedBytes() - before;
    }
    return total;
  }

  private StringJoiner laps(StringWork.ErbRequests requests) {
    sink.clear();
    var laps = new StringJoiner(" ");
    for (int request = 0; request < requests.count(); request++) {
      long start = System.nanoTime();
      requests.serve(request, sink);
      laps.add(Long.toString(System.nanoTime() - start));
    }
    return laps;
  }
}
