// The string workloads. A repeated call reads its string from a volatile field, so that the
// compiler cannot ask just once.
using System.Text;

sealed class ErbConcat(Input input) : Loop(input.Bytes("fragments").Length, 1), IWork
{
    readonly string[] fragments = input.Texts("fragments");

    public object Run(Sink sink)
    {
        string page = "";
        foreach (string fragment in fragments) page = page + fragment;
        sink.Write(page);
        return page;
    }
}

sealed class ErbAppend(Input input) : Loop(input.Bytes("fragments").Length, 1), IWork
{
    readonly string[] fragments = input.Texts("fragments");

    public object Run(Sink sink)
    {
        var builder = new StringBuilder();
        foreach (string fragment in fragments) builder.Append(fragment);
        string page = builder.ToString();
        sink.Write(page);
        return page;
    }
}

sealed class ErbRequests(Input input) : Loop(Turns(input), input.Bytes("names").Length), IWork
{
    readonly byte[][] names = input.Bytes("names");
    readonly string[] fragments = input.Texts("fragments");
    readonly int[] positions = input.Numbers("positions");

    public int Count => names.Length;

    static int Turns(Input input) =>
        input.Bytes("names").Length
        * (input.Bytes("fragments").Length + input.Numbers("positions").Length);

    public object Run(Sink sink)
    {
        long total = 0;
        for (int request = 0; request < Count; request++) total += Serve(request, sink);
        sink.Count(total);
        return null;
    }

    public long Serve(int request, Sink sink)
    {
        var builder = new StringBuilder().Append(Encoding.UTF8.GetString(names[request]));
        foreach (string fragment in fragments) builder.Append(fragment);
        string page = builder.ToString();
        long total = 0;
        foreach (int position in positions) total += page[position];
        sink.Write(page);
        return total;
    }
}

sealed class LogMessage(Input input) : Loop(input.Number("lines"), input.Number("lines")), IWork
{
    readonly string literal = input.Text("literal");
    readonly string message = input.Text("message");
    readonly int first = input.Number("first");
    readonly int lines = input.Number("lines");

    public object Run(Sink sink)
    {
        for (int number = first; number < first + lines; number++)
        {
            sink.Write($"[{number}{literal}{message}");
        }
        return null;
    }
}

sealed class Length(Input input) : Loop(input.Number("calls"), 0), IWork
{
    volatile string text = input.Text("text");
    readonly int calls = input.Number("calls");

    public object Run(Sink sink)
    {
        long total = 0;
        for (int left = calls; left > 0; left--) total += text.Length;
        sink.Count(total);
        return null;
    }
}

sealed class LengthRepeat(Input input) : Loop(input.Number("calls"), 0), IWork
{
    readonly string word = input.Text("word");
    readonly int times = input.Number("times");
    readonly string[] kept = new string[input.Number("calls")];

    public object Run(Sink sink)
    {
        long total = 0;
        for (int call = 0; call < kept.Length; call++)
        {
            kept[call] = Repeat(word, times);
            total += kept[call].Length;
        }
        sink.Count(total);
        return kept;
    }

    // A string has no such method. This allocates only the result, and fills it by doubling.
    public static string Repeat(string word, int times) =>
        string.Create(word.Length * times, word, static (units, piece) =>
        {
            piece.CopyTo(units);
            for (int done = piece.Length; done < units.Length; done *= 2)
            {
                units[..int.Min(done, units.Length - done)].CopyTo(units[done..]);
            }
        });
}

sealed class EqualPair(Input input) : Loop(input.Number("calls"), 0), IWork
{
    volatile string left = input.Text("left");
    readonly string right = input.Text("right");
    readonly int calls = input.Number("calls");

    public object Run(Sink sink)
    {
        long total = 0;
        for (int call = calls; call > 0; call--)
        {
            if (left == right) total++;
        }
        sink.Count(total);
        return null;
    }
}

sealed class SubstringSum(Input input) : Loop(Substrings(input), 0), IWork
{
    readonly string text = input.Text("text");
    readonly int shortest = input.Number("shortest");
    readonly bool read = input.Number("read") == 1;

    static int Substrings(Input input)
    {
        int longest = input.Bytes("text")[0].Length - input.Number("shortest");
        return longest * (longest + 1) / 2;
    }

    public object Run(Sink sink)
    {
        var builder = new StringBuilder();
        for (int start = 0; start < text.Length; start++)
        {
            for (int end = start + shortest; end < text.Length; end++)
            {
                builder.Append(text[start..end]);
            }
        }
        string result = builder.ToString();
        sink.Count(read ? Encoding.UTF8.GetByteCount(result) : result.Length);
        return result;
    }
}

sealed class Footprint(Input input) : IWork
{
    readonly byte[] bytes = input.Bytes("text")[0];
    readonly bool whole = input.Number("whole") == 1;

    public object Run(Sink sink)
    {
        string text = Encoding.UTF8.GetString(bytes);
        if (whole) sink.Write(text);
        sink.Count(text[^1]);
        return text;
    }
}

// A substring is always a copy, so there is nothing to detach.
sealed class SliceRetain(Input input) : IWork
{
    readonly byte[][] pages = input.Bytes("pages");
    readonly int[] positions = input.Numbers("positions");
    readonly int link = input.Number("link");

    public object Run(Sink sink)
    {
        var links = new string[positions.Length];
        int at = 0;
        foreach (byte[] page in pages)
        {
            string html = Encoding.UTF8.GetString(page);
            for (int end = at + links.Length / pages.Length; at < end; at++)
            {
                links[at] = html.Substring(positions[at], link);
            }
        }
        foreach (string each in links) sink.Write(each);
        return links;
    }
}
