import com.sun.management.ThreadMXBean;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;

/** Answers the runner's commands, one a line. docs/runtimes.md has the protocol. */
public final class Port {
  private final Input input = new Input();
  private Work work;
  private Sink sink;
  private Object result;

  public static void main(String[] arguments) throws IOException {
    var port = new Port();
    var lines = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.US_ASCII));
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      List<String> words = Arrays.asList(line.split(" "));
      System.out.println("= ".concat(String.valueOf(port.answer(words))));
    }
  }

  private Object answer(List<String> words) {
    return switch (words.get(0)) {
      case "describe" -> describe();
      case "texts" -> input.addTexts(words.get(1), words.subList(2, words.size()));
      case "numbers" -> input.addNumbers(words.get(1), words.subList(2, words.size()));
      case "prepare" -> prepare(words.get(1), Integer.parseInt(words.get(2)));
      case "time" -> time(Long.parseLong(words.get(1)));
      case "output" -> sink.output();
      case "allocated" -> allocated(Long.parseLong(words.get(1)));
      case "weigh" -> Scale.weigh(result);
      case "laps" -> laps((StringWork.ErbRequests) work);
      case "metric" -> ((CacheBudget) work).missPercent();
      default -> throw new IllegalArgumentException("unknown command " + words.get(0));
    };
  }

  private static String describe() {
    String machine = System.getProperty("java.vm.name");
    String engine = machine.matches("(OpenJDK|Java HotSpot).*") ? "hotspot" : "other";
    var collectors = new StringJoiner(", ");
    ManagementFactory.getGarbageCollectorMXBeans().forEach(each -> collectors.add(each.getName()));
    return String.format(
        "%s %s %s %s (%s)",
        engine,
        System.getProperty("java.version"),
        machine,
        System.getProperty("java.vm.version"),
        collectors);
  }

  private String prepare(String workload, int outputBytes) {
    sink = new Sink(outputBytes);
    work =
        switch (workload) {
          case "erb.concat" -> new StringWork.ErbConcat(input);
          case "erb.append" -> new StringWork.ErbAppend(input);
          case "erb.requests" -> new StringWork.ErbRequests(input);
          case "log.message" -> new StringWork.LogMessage(input);
          case "length" -> new StringWork.Length(input);
          case "length.repeat" -> new StringWork.LengthRepeat(input);
          case "equals" -> new StringWork.Equals(input);
          case "substring.sum" -> new StringWork.SubstringSum(input);
          case "footprint" -> new StringWork.Footprint(input);
          case "slice.retain" -> new StringWork.SliceRetain(input);
          case "cache.budget" -> new CacheBudget(input);
          case "ivar.read" -> new ObjectWork.IvarRead(input);
          case "ivar.write" -> new ObjectWork.IvarWrite(input);
          case "ivar.loop" -> new ObjectWork.IvarLoop(input);
          default -> throw new IllegalArgumentException("unknown workload " + workload);
        };
    return workload;
  }

  private long time(long iterations) {
    long start = System.nanoTime();
    for (long left = iterations; left > 0; left--) iterate();
    return System.nanoTime() - start;
  }

  private void iterate() {
    sink.clear();
    result = work.run(sink);
  }

  private long allocated(long iterations) {
    var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = threads.getCurrentThreadAllocatedBytes();
    time(iterations);
    return threads.getCurrentThreadAllocatedBytes() - before;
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
