// Replays a recorded program. workloads/replay/program.h has the opcodes and their fields.
// Bytes are held as a string of Latin-1.
using System;
using System.Linq;
using System.Text;

using static System.StringComparison;
using static System.Text.Encoding;

sealed class Replay(Input input) : IWork
{
    const int Width = 6;
    const int ToEnd = (1 << 30) - 1;
    const int TotalMask = (1 << 25) - 1;

    readonly int[] code = input.Numbers("code");
    readonly int[] idle = [.. input.Numbers("code").Select((n, at) => at % Width == 0 ? 0 : n)];
    readonly int[] lists = input.Numbers("lists");
    readonly byte[] contents = System.Convert.FromHexString(input.Text("contents"));
    readonly int start = input.Number("start") * Width;
    readonly int fullest = input.Number("fullest") * Width;
    readonly string[] r = new string[input.Number("registers")];
    readonly int[] cursors = new int[input.Number("slots")];
    readonly StringBuilder[] builders = new StringBuilder[input.Number("slots")];
    int total;
    // What has no part in the output, and must still be worked out.
    int unused;

    public void Prepare(Sink sink)
    {
        Array.Clear(r);
        total = 1;
        Execute(code, 0, start, sink);
    }

    public object Run(Sink sink)
    {
        Execute(code, start, code.Length, sink);
        sink.Count(total & TotalMask);
        return null;
    }

    public void Bare(Sink sink) => Execute(idle, start, idle.Length, sink);

    public object Fullest(Sink sink)
    {
        Prepare(sink);
        sink.Clear();
        Execute(code, start, fullest, sink);
        object[] held = [r.Clone(), builders.Clone()];
        Array.Clear(r);
        Array.Clear(builders);
        return held;
    }

    void Execute(int[] code, int from, int stop, Sink sink)
    {
        for (int at = from; at < stop; at += Width)
        {
            int a = code[at + 2], b = code[at + 3], c = code[at + 4], d = code[at + 5];
            string s = a == ToEnd ? null : r[a];
            // A string is always contiguous and its own, so Detach and Borrow cost nothing.
            switch (code[at])
            {
                case 1: r[d] = UTF8.GetString(contents, b, c); break; // Text
                case 2: r[d] = Latin1.GetString(contents, b, c); break; // Bytes
                case 3: r[d] = s; break; // Copy
                case 4: r[d] = s + r[b]; break; // Concat
                case 5: r[d] = string.Concat(Parts(b, c)); break; // Concatenate
                case 6: r[d] = string.Join(s, Parts(b, c)); break; // Join
                case 7: r[d] = LengthRepeat.Repeat(s, b); break; // Repeat
                case 8: r[d] = s.Substring(b, c); break; // Slice
                case 9: r[d] = s[lists[b + 1]..lists[b + 3]]; break; // ByteSlice
                case 10: r[d] = s.Substring(b, 1); break; // Index
                case 11: cursors[b] += (r[d] = CharacterAt(s, cursors[b])).Length; break; // Next
                case 12: r[d] = Replace(s, r[b], r[lists[c]], lists[c + 1]); break; // Replace
                case 13: r[d] = s[b..^c]; break; // Strip
                case 14: Keep(s.Split(r[b], d), c); break; // Split
                case 15: cursors[b] = 0; break; // OpenCursor
                case 17: r[a] = s + r[b]; break; // Append
                case 18: builders[c] = new StringBuilder(s).Append(r[b]); r[a] = null; break; // StartRun
                case 19: builders[c].Append(r[b]); break; // ContinueRun
                case 20: r[a] = builders[c].Append(r[b]).ToString(); builders[c] = null; break; // EndRun
                case 21: r[a] = string.Concat(s.AsSpan(0, c), r[b], s.AsSpan(c + d)); break; // Splice
                case 22: r[a] = string.Concat(s.AsSpan(0, b), [(char)c], s.AsSpan(b + 1)); break; // SetByte
                case 23: r[a] = Latin1.GetString(UTF8.GetBytes(s)); break; // Encode
                case 24: r[a] = UTF8.GetString(Latin1.GetBytes(s)); break; // Decode
                case 26: Give(s.Length); break; // Length
                case 27: Give(UTF8.GetByteCount(s)); break; // Utf8Size
                case 28: Give(Last(s)); break; // Last
                case 29: Give(s[b]); break; // At
                case 30: Give(UTF8.GetBytes(CharacterAt(s, c))[d]); break; // Utf8ByteAt
                case 31: Give(s == r[b]); break; // Equal
                case 32: Give(Math.Sign(string.CompareOrdinal(s, r[b]))); break; // Compare
                case 33: Give(s.AsSpan(c).StartsWith(r[b])); break; // StartsWith
                case 34: Give(s.EndsWith(r[b], Ordinal)); break; // EndsWith
                case 35: Give(After(c, Part(s, c, d).IndexOf(r[b]))); break; // Find
                case 36: Give(After(c, Part(s, c, d).LastIndexOf(r[b]))); break; // Rfind
                case 37: Give(Part(s, c, d).Count(r[b].AsSpan())); break; // Count
                case 38: unused += s.GetHashCode(); Give(s == r[b]); break; // HashAndEqual
                case 39: unused += s.GetHashCode(); break; // Hash
                case 42: sink.Write(s); break; // WriteText
                case 43: sink.WriteBytes(s); break; // WriteBytes
            }
            if ((code[at + 1] & 1) != 0) r[a] = null;
            if ((code[at + 1] & 2) != 0) r[b] = null;
        }
    }

    void Give(int number) => total = 31 * total + number;
    void Give(bool truth) => Give(truth ? 1 : 0);

    string[] Parts(int first, int count)
    {
        var parts = new string[count];
        for (int part = 0; part < count; part++) parts[part] = r[lists[first + part]];
        return parts;
    }

    void Keep(string[] pieces, int first)
    {
        for (int piece = 0; piece < pieces.Length; piece++) r[lists[first + piece]] = pieces[piece];
    }

    static string CharacterAt(string text, int position) =>
        text.Substring(position, char.IsHighSurrogate(text[position]) ? 2 : 1);

    static int Last(string text) =>
        char.IsLowSurrogate(text[^1]) ? char.ConvertToUtf32(text[^2], text[^1]) : text[^1];

    static ReadOnlySpan<char> Part(string text, int from, int to) =>
        text.AsSpan()[from..Math.Min(to, text.Length)];

    static int After(int from, int found) => found < 0 ? -1 : from + found;

    static string Replace(string text, string old, string by, int most) =>
        most == ToEnd ? text.Replace(old, by) : string.Join(by, text.Split(old, most + 1));
}
