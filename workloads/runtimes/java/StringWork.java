import java.nio.charset.StandardCharsets;

/**
 * The string workloads. A repeated call reads its string from a volatile field, so that the
 * compiler cannot ask just once.
 */
final class StringWork {
  static final class ErbConcat extends Loop {
    private final String[] fragments;

    ErbConcat(Input input) {
      super(input.bytes("fragments").length, 1);
      fragments = input.texts("fragments");
    }

    @Override
    public Object run(Sink sink) {
      String out = "";
      for (String fragment : fragments) out = out + fragment;
      sink.write(out);
      return out;
    }
  }

  static final class ErbAppend extends Loop {
    private final String[] fragments;

    ErbAppend(Input input) {
      super(input.bytes("fragments").length, 1);
      fragments = input.texts("fragments");
    }

    @Override
    public Object run(Sink sink) {
      var out = new StringBuilder();
      for (String fragment : fragments) out.append(fragment);
      String page = out.toString();
      sink.write(page);
      return page;
    }
  }

  static final class ErbRequests extends Loop {
    private final byte[][] names;
    private final String[] fragments;
    private final int[] positions;

    ErbRequests(Input input) {
      super(turns(input), input.bytes("names").length);
      names = input.bytes("names");
      fragments = input.texts("fragments");
      positions = input.numbers("positions");
    }

    @Override
    public Object run(Sink sink) {
      long total = 0;
      for (int request = 0; request < count(); request++) total += serve(request, sink);
      sink.count(total);
      return null;
    }

    private static int turns(Input input) {
      int each = input.bytes("fragments").length + input.numbers("positions").length;
      return input.bytes("names").length * each;
    }

    int count() {
      return names.length;
    }

    long serve(int request, Sink sink) {
      var out = new StringBuilder().append(Input.decode(names[request]));
      for (String fragment : fragments) out.append(fragment);
      String page = out.toString();
      long total = 0;
      for (int position : positions) total += page.charAt(position);
      sink.write(page);
      return total;
    }
  }

  static final class LogMessage extends Loop {
    private final String literal;
    private final String message;
    private final int first;
    // The String Density benchmark returns its line, which keeps the String from being elided.
    private final String[] lines;

    LogMessage(Input input) {
      super(input.number("lines"), input.number("lines"));
      literal = input.text("literal");
      message = input.text("message");
      first = input.number("first");
      lines = new String[input.number("lines")];
    }

    @Override
    public Object run(Sink sink) {
      for (int line = 0; line < lines.length; line++) {
        lines[line] = "[" + (first + line) + literal + message;
        sink.write(lines[line]);
      }
      return lines;
    }
  }

  static final class Length extends Loop {
    private volatile String text;

    Length(Input input) {
      super(input.number("calls"), 0);
      text = input.text("text");
    }

    @Override
    public Object run(Sink sink) {
      long total = 0;
      for (int left = turns; left > 0; left--) total += text.length();
      sink.count(total);
      return null;
    }
  }

  static final class LengthRepeat extends Loop {
    private final String word;
    private final int times;
    private final String[] kept;

    LengthRepeat(Input input) {
      super(input.number("calls"), 0);
      word = input.text("word");
      times = input.number("times");
      kept = new String[input.number("calls")];
    }

    @Override
    public Object run(Sink sink) {
      long total = 0;
      for (int call = 0; call < kept.length; call++) {
        kept[call] = word.repeat(times);
        total += kept[call].length();
      }
      sink.count(total);
      return kept;
    }
  }

  static final class Equals extends Loop {
    private volatile String left;
    private final String right;

    Equals(Input input) {
      super(input.number("calls"), 0);
      left = input.text("left");
      right = input.text("right");
    }

    @Override
    public Object run(Sink sink) {
      long total = 0;
      for (int call = turns; call > 0; call--) {
        if (left.equals(right)) total++;
      }
      sink.count(total);
      return null;
    }
  }

  static final class SubstringSum extends Loop {
    private final String text;
    private final int shortest;
    private final boolean read;

    SubstringSum(Input input) {
      super(substrings(input), 0);
      text = input.text("text");
      shortest = input.number("shortest");
      read = input.number("read") == 1;
    }

    private static int substrings(Input input) {
      int longest = input.bytes("text")[0].length - input.number("shortest");
      return longest * (longest + 1) / 2;
    }

    @Override
    public Object run(Sink sink) {
      var out = new StringBuilder();
      for (int start = 0; start < text.length(); start++) {
        for (int end = start + shortest; end < text.length(); end++) {
          out.append(text.substring(start, end));
        }
      }
      String result = out.toString();
      sink.count(read ? result.getBytes(StandardCharsets.UTF_8).length : result.length());
      return result;
    }
  }

  static final class Footprint implements Work {
    private final byte[] bytes;
    private final boolean whole;

    Footprint(Input input) {
      bytes = input.bytes("text")[0];
      whole = input.number("whole") == 1;
    }

    @Override
    public Object run(Sink sink) {
      String text = Input.decode(bytes);
      if (whole) sink.write(text);
      sink.count(text.charAt(text.length() - 1));
      return text;
    }
  }

  /** A substring is always a copy, so there is nothing to detach. */
  static final class SliceRetain implements Work {
    private final byte[][] pages;
    private final int[] positions;
    private final int link;

    SliceRetain(Input input) {
      pages = input.bytes("pages");
      positions = input.numbers("positions");
      link = input.number("link");
    }

    @Override
    public Object run(Sink sink) {
      var links = new String[positions.length];
      int at = 0;
      for (byte[] page : pages) {
        String html = Input.decode(page);
        for (int end = at + links.length / pages.length; at < end; at++) {
          links[at] = html.substring(positions[at], positions[at] + link);
        }
      }
      for (String each : links) sink.write(each);
      return links;
    }
  }
}
