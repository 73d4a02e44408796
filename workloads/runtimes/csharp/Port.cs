// Answers the runner's commands, one a line. docs/runtimes.md has the protocol.
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text;

interface IWork
{
    // Does one iteration, and returns what the workload holds, so that it cannot be left unmade.
    object Run(Sink sink);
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
    public void Count(long number) => numbers[counted++] = number;
    public void Clear() => size = counted = 0;

    public string Output() =>
        $"{Convert.ToBase64String(bytes, 0, size)} {string.Join(' ', numbers[..counted])}";
}

sealed class Port
{
    readonly Input input = new();
    IWork work;
    Sink sink;
    object result;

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
        "texts" => input.AddTexts(words[1], words[2..]),
        "numbers" => input.AddNumbers(words[1], words[2..]),
        "prepare" => Prepare(words[1], int.Parse(words[2])),
        "time" => Time(long.Parse(words[1])),
        "output" => sink.Output(),
        "allocated" => Allocated(long.Parse(words[1])),
        "weigh" => Weigh(int.Parse(words[1])),
        "laps" => Laps((ErbRequests)work),
        _ => throw new ArgumentException($"unknown command {words[0]}"),
    };

    string Prepare(string workload, int outputBytes)
    {
        sink = new Sink(outputBytes);
        work = workload switch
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
            _ => throw new ArgumentException($"unknown workload {workload}"),
        };
        return workload;
    }

    object Iterate()
    {
        sink.Clear();
        return result = work.Run(sink);
    }

    long Time(long iterations)
    {
        long start = Stopwatch.GetTimestamp();
        for (long left = iterations; left > 0; left--) Iterate();
        return NanosecondsSince(start);
    }

    long Allocated(long iterations)
    {
        long before = GC.GetAllocatedBytesForCurrentThread();
        Time(iterations);
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }

    // What dropping the results frees. One more is held both times.
    double Weigh(int copies)
    {
        object[] results = Results(copies);
        long withResults = LiveBytes();
        Array.Clear(results);
        double each = (withResults - LiveBytes()) / (double)copies;
        GC.KeepAlive(results);
        return each;
    }

    // In a frame of its own, since unoptimised code keeps its temporaries alive to the end.
    [MethodImpl(MethodImplOptions.NoInlining)]
    object[] Results(int copies)
    {
        var results = new object[copies];
        for (int copy = 0; copy < copies; copy++) results[copy] = Iterate();
        Iterate();
        return results;
    }

    static long LiveBytes()
    {
        GC.Collect(GC.MaxGeneration, GCCollectionMode.Forced, blocking: true, compacting: true);
        // GetTotalMemory would also count the room that threads have since taken to allocate in.
        GCMemoryInfo collected = GC.GetGCMemoryInfo(GCKind.FullBlocking);
        return collected.HeapSizeBytes - collected.FragmentedBytes;
    }

    string Laps(ErbRequests requests)
    {
        sink.Clear();
        var laps = new long[requests.Count];
        for (int request = 0; request < laps.Length; request++)
        {
            long start = Stopwatch.GetTimestamp();
            requests.Serve(request, sink);
            laps[request] = NanosecondsSince(start);
        }
        return string.Join(' ', laps);
    }

    // A TimeSpan would round to 100 ns.
    static long NanosecondsSince(long start) =>
        (long)((Stopwatch.GetTimestamp() - start) * (1e9 / Stopwatch.Frequency));
}
