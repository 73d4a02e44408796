using System;
using System.Diagnostics;
using System.Runtime.CompilerServices;

// A workload with its input, and what its last iteration left.
sealed class Slot(IWork work, Sink sink)
{
    object result;

    public object Answer(string command, long count) => command switch
    {
        "time" => work is Replay replay ? TimePrepared(replay, count) : Time(count),
        "bare" => Bare(count),
        "output" => sink.Output(),
        "allocated" => Allocated(count),
        "weigh" => Weigh((int)count),
        "laps" => Laps((ErbRequests)work),
        _ => throw new ArgumentException($"unknown command {command}"),
    };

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

    long TimePrepared(Replay replay, long iterations)
    {
        long total = 0;
        for (long left = iterations; left > 0; left--)
        {
            replay.Prepare(sink);
            total += Time(1);
        }
        return total;
    }

    long Bare(long iterations)
    {
        long start = Stopwatch.GetTimestamp();
        for (long left = iterations; left > 0; left--)
        {
            sink.Clear();
            work.Bare(sink);
        }
        return NanosecondsSince(start);
    }

    long Allocated(long iterations)
    {
        long total = 0;
        for (long left = iterations; left > 0; left--)
        {
            (work as Replay)?.Prepare(sink);
            long before = GC.GetAllocatedBytesForCurrentThread();
            Iterate();
            total += GC.GetAllocatedBytesForCurrentThread() - before;
        }
        return total;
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
        for (int copy = 0; copy < copies; copy++) results[copy] = Result();
        Result();
        return results;
    }

    object Result() => work is Replay replay ? replay.Fullest(sink) : Iterate();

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
