import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.StringJoiner;

/** Where a workload puts its output. Text allocates nothing, so all garbage is the workload's. */
final class Sink {
  private final CharsetEncoder encoder = StandardCharsets.UTF_8.newEncoder();
  private final CharBuffer units;
  private final ByteBuffer bytes;
  private final long[] numbers = new long[2];
  private int counted;

  Sink(int capacity) {
    units = CharBuffer.allocate(capacity);
    bytes = ByteBuffer.allocate(capacity);
  }

  /** Encodes as a Writer does, through an array of chars. */
  void write(String text) {
    text.getChars(0, text.length(), units.array(), 0);
    encoder.encode(units.clear().limit(text.length()), bytes, false);
  }

  void writeBytes(String latin1) {
    bytes.put(latin1.getBytes(StandardCharsets.ISO_8859_1));
  }

  void count(long number) {
    numbers[counted++] = number;
  }

  void clear() {
    bytes.clear();
    counted = 0;
  }

  String output() {
    var words = new StringJoiner(" ");
    words.add(Base64.getEncoder().encodeToString(Arrays.copyOf(bytes.array(), bytes.position())));
    for (int i = 0; i < counted; i++) words.add(Long.toString(numbers[i]));
    return words.toString();
  }
}
