import java.nio.charset.StandardCharsets;

/**
 * The string workloads. A repeated call reads its string from a volatile field, so that the
 * compiler cannot ask just once.
 */
final class StringWork {
  static final class ErbConcat implements Work {
    private final String[] fragments;

    ErbConcat(Input input) {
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

  static final class ErbAppend implements Work {
    private final String[] fragments;

    ErbAppend(Input input) {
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

  static final class ErbRequests implements Work {
    private final byte[][] names;
    private final String[] fragments;
    private final int[] positions;

    ErbRequests(Input input) {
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

  static final class LogMessage implements Work {
    private final String literal;
    private final String message;
    private final int first;
    // The String Density benchmark returns its line, which keeps the String from being elided.
    private final String[] lines;

    LogMessage(Input input) {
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

  static final class Length implements Work {
    private volatile String text;
    private final int calls;

    Length(Input input) {
      text = input.text("text");
      calls = input.number("calls");
    }

    @Override
    public Object run(Sink sink) {
      long total = 0;
      for (int left = calls; left > 0; left--) total += text.length();
      sink.count(total);
      return null;
    }
  }

  static final class LengthRepeat implements Work {
    private final String word;
    private final int times;
    private final String[] kept;

    LengthRepeat(Input input) {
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

  static final class Equals implements Work {
    private volatile String left;
    private final String right;
    private final int calls;

    Equals(Input input) {
      left = input.text("left");
      right = input.text("right");
      calls = input.number("calls");
    }

    @Override
    public Object run(Sink sink) {
      long total = 0;
      for (int call = calls; call > 0; call--) {
        if (left.equals(right)) total++;
      }
      sink.count(total);
      return null;
    }
  }

  static final class SubstringSum implements Work {
    private final String text;
    private final int shortest;
    private final boolean read;

    SubstringSum(Input input) {
      text = input.text("text");
      shortest = input.number("shortest");
      read = input.number("read") == 1;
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
