import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;

/**
 * Replays a recorded program. workloads/replay/program.h has the opcodes and their fields. Bytes
 * are held as a string of Latin-1.
 */
final class Replay implements Work {
  private static final int WIDTH = 6;
  private static final int TO_END = (1 << 30) - 1;
  private static final int TOTAL_MASK = (1 << 25) - 1;

  private final int[] code;
  private final int[] idle;
  private final int[] lists;
  private final byte[] contents;
  private final int start;
  private final int fullest;
  private final String[] r;
  private final int[] cursors;
  private final StringBuilder[] builders;
  private int total;
  // What has no part in the output, and must still be worked out.
  private int unused;

  Replay(Input input) {
    code = input.numbers("code");
    idle = code.clone();
    for (int at = 0; at < idle.length; at += WIDTH) idle[at] = 0;
    lists = input.numbers("lists");
    contents = HexFormat.of().parseHex(input.text("contents"));
    start = input.number("start") * WIDTH;
    fullest = input.number("fullest") * WIDTH;
    r = new String[input.number("registers")];
    cursors = new int[input.number("slots")];
    builders = new StringBuilder[cursors.length];
  }

  void prepare(Sink sink) {
    Arrays.fill(r, null);
    total = 1;
    execute(code, 0, start, sink);
  }

  @Override
  public Object run(Sink sink) {
    execute(code, start, code.length, sink);
    sink.count(total & TOTAL_MASK);
    return null;
  }

  @Override
  public void bare(Sink sink) {
    execute(idle, start, idle.length, sink);
  }

  Object[] fullest(Sink sink) {
    prepare(sink);
    sink.clear();
    execute(code, start, fullest, sink);
    return new Object[] {r, builders};
  }

  private void execute(int[] code, int from, int stop, Sink sink) {
    for (int at = from; at < stop; at += WIDTH) {
      int a = code[at + 2];
      int b = code[at + 3];
      perform(code[at], a, b, code[at + 4], code[at + 5], sink);
      if ((code[at + 1] & 1) != 0) r[a] = null;
      if ((code[at + 1] & 2) != 0) r[b] = null;
    }
  }

  private void perform(int opcode, int a, int b, int c, int d, Sink sink) {
    String s = a == TO_END ? null : r[a];
    switch (opcode) {
      case 1 -> r[d] = new String(contents, b, c, UTF_8); // Text
      case 2 -> r[d] = new String(contents, b, c, ISO_8859_1); // Bytes
      case 3 -> r[d] = s; // Copy
      case 4 -> r[d] = s.concat(r[b]); // Concat
      case 5 -> r[d] = String.join("", parts(b, c)); // Concatenate
      case 6 -> r[d] = String.join(s, parts(b, c)); // Join
      case 7 -> r[d] = s.repeat(b); // Repeat
      case 8 -> r[d] = s.substring(b, b + c); // Slice
      case 9 -> r[d] = s.substring(lists[b + 1], lists[b + 3]); // ByteSlice
      case 10 -> r[d] = s.substring(b, b + 1); // Index
      case 11 -> r[d] = s.substring(cursors[b], cursors[b] += width(s, cursors[b])); // Next
      case 12 -> r[d] = replace(s, r[b], r[lists[c]], lists[c + 1]); // Replace
      case 13 -> r[d] = s.substring(b, s.length() - c); // Strip
      case 14 -> keep(split(s, r[b], d), c); // Split
      case 15 -> cursors[b] = 0; // OpenCursor
      case 17 -> r[a] = s.concat(r[b]); // Append
      case 18 -> builders[c] = new StringBuilder().append(take(a)).append(r[b]); // StartRun
      case 19 -> builders[c].append(r[b]); // ContinueRun
      case 20 -> r[a] = build(c, r[b]); // EndRun
      case 21 -> r[a] = s.substring(0, c) + r[b] + s.substring(c + d); // Splice
      case 22 -> r[a] = s.substring(0, b) + (char) c + s.substring(b + 1); // SetByte
      case 23 -> r[a] = new String(s.getBytes(UTF_8), ISO_8859_1); // Encode
      case 24 -> r[a] = new String(s.getBytes(ISO_8859_1), UTF_8); // Decode
      case 26 -> give(s.length()); // Length
      case 27 -> give(s.getBytes(UTF_8).length); // Utf8Size
      case 28 -> give(s.codePointBefore(s.length())); // Last
      case 29 -> give(s.charAt(b)); // At
      case 30 -> give(s.substring(c, c + width(s, c)).getBytes(UTF_8)[d] & 0xFF); // Utf8ByteAt
      case 31 -> give(s.equals(r[b])); // Equal
      case 32 -> give(Integer.signum(s.compareTo(r[b]))); // Compare
      case 33 -> give(s.startsWith(r[b], c)); // StartsWith
      case 34 -> give(s.endsWith(r[b])); // EndsWith
      case 35 -> give(find(s, r[b], c, d)); // Find
      case 36 -> give(rfind(s, r[b], c, d)); // Rfind
      case 37 -> give(count(s, r[b], c, d)); // Count
      case 38 -> give(hashed(s).equals(r[b])); // HashAndEqual
      case 39 -> hashed(s); // Hash
      case 42 -> sink.write(s); // WriteText
      case 43 -> sink.writeBytes(s); // WriteBytes
      default -> {} // A String is always contiguous and its own: Detach and Borrow cost nothing.
    }
  }

  private void give(int number) {
    total = 31 * total + number;
  }

  private void give(boolean truth) {
    give(truth ? 1 : 0);
  }

  private String hashed(String key) {
    unused += key.hashCode();
    return key;
  }

  private String take(int register) {
    String text = r[register];
    r[register] = null;
    return text;
  }

  private String build(int builder, String tail) {
    String built = builders[builder].append(tail).toString();
    builders[builder] = null;
    return built;
  }

  private String[] parts(int first, int count) {
    var parts = new String[count];
    for (int part = 0; part < count; part++) parts[part] = r[lists[first + part]];
    return parts;
  }

  private void keep(List<String> pieces, int first) {
    for (int piece = 0; piece < pieces.size(); piece++) r[lists[first + piece]] = pieces.get(piece);
  }

  private static int width(String text, int position) {
    return Character.isHighSurrogate(text.charAt(position)) ? 2 : 1;
  }

  // String.split takes a regular expression, and does this for a plain character.
  private static List<String> split(String text, String separator, int most) {
    var pieces = new ArrayList<String>();
    int from = 0;
    for (int at; pieces.size() + 1 < most && (at = text.indexOf(separator, from)) >= 0; ) {
      pieces.add(text.substring(from, at));
      from = at + separator.length();
    }
    pieces.add(text.substring(from));
    return pieces;
  }

  private static String replace(String text, String old, String by, int most) {
    return most == TO_END ? text.replace(old, by) : String.join(by, split(text, old, most + 1));
  }

  private static int find(String text, String needle, int from, int to) {
    int at = text.indexOf(needle, from);
    return at + needle.length() <= to ? at : -1;
  }

  private static int rfind(String text, String needle, int from, int to) {
    int at = text.lastIndexOf(needle, to - needle.length());
    return at >= from ? at : -1;
  }

  private static int count(String text, String needle, int from, int to) {
    int found = 0;
    for (int at; (at = find(text, needle, from, to)) >= 0; from = at + needle.length()) found++;
    return found;
  }
}
