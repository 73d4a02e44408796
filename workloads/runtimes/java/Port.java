import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;

/** Answers the runner's commands, one a line. docs/runtimes.md has the protocol. */
public final class Port {
  private final Input input = new Input();
  private final List<Slot> slots = new ArrayList<>();

  public static void main(String[] arguments) throws IOException {
    var port = new Port();
    var lines = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.US_ASCII));
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      // A replay's numbers are too many to hold as a string each.
      List<String> words = Arrays.asList(line.split(" ", line.startsWith("numbers") ? 3 : 0));
      System.out.println("= ".concat(String.valueOf(port.answer(words))));
    }
  }

  private Object answer(List<String> words) throws IOException {
    return switch (words.get(0)) {
      case "describe" -> describe();
      case "thread" -> Files.readSymbolicLink(Path.of("/proc/thread-self"));
      case "texts" -> input.addTexts(words.get(1), words.subList(2, words.size()));
      case "numbers" -> input.addNumbers(words.get(1), words.subList(2, words.size()));
      case "prepare" -> prepare(words.get(1), Integer.parseInt(words.get(2)));
      case "drop" -> slots.set(Integer.parseInt(words.get(1)), null) != null;
      default -> {
        long count = words.size() > 2 ? Long.parseLong(words.get(2)) : 0;
        yield slots.get(Integer.parseInt(words.get(1))).answer(words.get(0), count);
      }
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

  private int prepare(String workload, int outputBytes) {
    Work work =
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
          case "program", "script" -> new Replay(input);
          default -> throw new IllegalArgumentException("unknown workload " + workload);
        };
    slots.add(new Slot(work, new Sink(outputBytes)));
    return slots.size() - 1;
  }
}
