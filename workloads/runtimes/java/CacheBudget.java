import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The cache, in a heap that it shares with an application's other strings.
 *
 * <p>The cache alone would fill no heap, and its budget is the same with any strings. So the JVM
 * also holds many copies of the values, and each iteration replaces the oldest. They give the
 * collector work that depends on how large strings are, and on how much room is left.
 */
final class CacheBudget implements Work {
  // As UTF-16 they take about half of the smallest heap.
  private static final int COPIES = 200;

  private final byte[][] values;
  private final Integer[] requests;
  private final long budget;
  private final long[] weights;
  private final String[][] resident = new String[COPIES][];
  private int oldest;
  private int misses;

  CacheBudget(Input input) {
    values = input.bytes("values");
    budget = input.number("budget");
    int[] keys = input.numbers("requests");
    requests = new Integer[keys.length];
    for (int i = 0; i < keys.length; i++) requests[i] = keys[i];
    for (int copy = 0; copy < COPIES; copy++) resident[copy] = decodeValues();

    // As in the models, an entry weighs what it allocates: its node, the string and its storage.
    long node = Scale.shallow(new LinkedHashMap<>(Map.of(0, "")).entrySet().iterator().next());
    weights = new long[values.length];
    for (int key = 0; key < values.length; key++) {
      weights[key] = node + Scale.weigh(resident[0][key]);
    }
  }

  @Override
  public Object run(Sink sink) {
    resident[oldest] = decodeValues();
    oldest = (oldest + 1) % COPIES;

    var leastRecentFirst = new LinkedHashMap<Integer, String>(2 * values.length, 0.75f, true);
    long used = 0;
    long total = 0;
    misses = 0;
    for (Integer key : requests) {
      String value = leastRecentFirst.get(key);
      if (value == null) {
        value = Input.decode(values[key]);
        leastRecentFirst.put(key, value);
        used += weights[key];
        misses++;
      }
      total += value.charAt(value.length() - 1);
      while (used > budget) {
        var keys = leastRecentFirst.keySet().iterator();
        used -= weights[keys.next()];
        keys.remove();
      }
    }
    sink.count(total);
    return leastRecentFirst;
  }

  double missPercent() {
    return 100.0 * misses / requests.length;
  }

  private String[] decodeValues() {
    var texts = new String[values.length];
    for (int key = 0; key < texts.length; key++) texts[key] = Input.decode(values[key]);
    return texts;
  }
}
