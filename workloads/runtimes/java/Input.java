import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** A workload's input, as the worker exported it. */
final class Input {
  private static final Pattern SPACE = Pattern.compile(" ");

  private final Map<String, byte[][]> bytes = new HashMap<>();
  private final Map<String, int[]> numbers = new HashMap<>();

  static String decode(byte[] utf8) {
    return new String(utf8, StandardCharsets.UTF_8);
  }

  int addTexts(String name, List<String> items) {
    var decoded = new byte[items.size()][];
    for (int i = 0; i < decoded.length; i++) decoded[i] = Base64.getDecoder().decode(items.get(i));
    bytes.put(name, decoded);
    return decoded.length;
  }

  int addNumbers(String name, List<String> items) {
    int[] parsed =
        items.stream().flatMap(SPACE::splitAsStream).mapToInt(Integer::parseInt).toArray();
    numbers.put(name, parsed);
    return parsed.length;
  }

  byte[][] bytes(String name) {
    return bytes.get(name);
  }

  String[] texts(String name) {
    var texts = new String[bytes(name).length];
    for (int i = 0; i < texts.length; i++) texts[i] = decode(bytes(name)[i]);
    return texts;
  }

  String text(String name) {
    return texts(name)[0];
  }

  int[] numbers(String name) {
    return numbers.get(name);
  }

  int number(String name) {
    return numbers(name)[0];
  }
}
