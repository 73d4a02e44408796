// Answers the runner's commands, one a line. docs/runtimes.md has the protocol.
using System;
using System.Collections.Generic;
using System.IO;
using System.Runtime.InteropServices;
using System.Text;

interface IWork
{
    // Does one iteration, and returns what the workload holds, so that it cannot be left unmade.
    object Run(Sink sink);

    // The loop of Run, with numbers in the place of strings.
    void Bare(Sink sink) { }
}

// A workload whose bare loop is so many turns, each with a load that cannot be hoisted.
abstract class Loop(int turns, int writes)
{
    volatile int one = 1;

    public void Bare(Sink sink)
    {
        long total = 0;
        for (int left = turns; left > 0; left--) total += one;
        for (int left = writes; left > 0; left--) sink.Write("");
        sink.Count(total);
    }
}

sealed class Input
{
    readonly Dictionary<string, byte[][]> bytes = new();
    readonly Dictionary<string, int[]> numbers = new();

    public int AddTexts(string name, string[] items) =>
        (bytes[name] = Array.ConvertAll(items, Convert.FromBase64String)).Length;

    public int AddNumbers(string name, string[] items) =>
        (numbers[name] = Array.ConvertAll(items, int.Parse)).Length;

    public byte[][] Bytes(string name) => bytes[name];
    public string[] Texts(string name) => Array.ConvertAll(bytes[name], Encoding.UTF8.GetString);
    public string Text(string name) => Texts(name)[0];
    public int[] Numbers(string name) => numbers[name];
    public int Number(string name) => numbers[name][0];
}

sealed class Sink(int capacity)
{
    readonly byte[] bytes = new byte[capacity];
    readonly long[] numbers = new long[2];
    int size;
    int counted;

    public void Write(string text) => size += Encoding.UTF8.GetBytes(text, bytes.AsSpan(size));
    public void WriteBytes(string text) => size += Encoding.Latin1.GetBytes(text, bytes.AsSpan(size));
    public void Count(long number) => numbers[counted++] = number;
    public void Clear() => size = counted = 0;

    public string Output() =>
        $"{Convert.ToBase64String(bytes, 0, size)} {string.Join(' ', numbers[..counted])}";
}

sealed class Port
{
    readonly Input input = new();
    readonly List<Slot> slots = new();

    static void Main()
    {
        var port = new Port();
        while (Console.ReadLine() is string line)
        {
            Console.WriteLine($"= {port.Answer(line.Split(' '))}");
        }
    }

    object Answer(string[] words) => words[0] switch
    {
        "describe" => $"coreclr {Environment.Version} {RuntimeInformation.FrameworkDescription}",
        "thread" => new FileInfo("/proc/thread-self").LinkTarget,
        "texts" => input.AddTexts(words[1], words[2..]),
        "numbers" => input.AddNumbers(words[1], words[2..]),
        "prepare" => Prepare(words[1], int.Parse(words[2])),
        "drop" => slots[int.Parse(words[1])] = null,
        _ => slots[int.Parse(words[1])].Answer(words[0], long.Parse(words[^1])),
    };

    int Prepare(string workload, int outputBytes)
    {
        IWork work = workload switch
        {
            "erb.concat" => new ErbConcat(input),
            "erb.append" => new ErbAppend(input),
            "erb.requests" => new ErbRequests(input),
            "log.message" => new LogMessage(input),
            "length" => new Length(input),
            "length.repeat" => new LengthRepeat(input),
            "equals" => new EqualPair(input),
            "substring.sum" => new SubstringSum(input),
            "footprint" => new Footprint(input),
            "slice.retain" => new SliceRetain(input),
            "ivar.read" => new IvarRead(input),
            "ivar.write" => new IvarWrite(input),
            "ivar.loop" => new IvarLoop(input),
            "program" or "script" => new Replay(input),
            _ => throw new ArgumentException($"unknown workload {workload}"),
        };
        slots.Add(new Slot(work, new Sink(outputBytes)));
        return slots.Count - 1;
    }
}
