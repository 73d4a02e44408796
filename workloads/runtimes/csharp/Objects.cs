// The instance variable workloads. A loop over one object reads the reference to it from a volatile
// field, so that the access stays inside the loop.

sealed class Link
{
    public long Value;
    public Link Next;

    public static Link Ring(int[] order)
    {
        var links = new Link[order.Length];
        for (int i = 0; i < links.Length; i++) links[i] = new Link { Value = i + 1 };
        for (int i = 0; i < links.Length; i++) links[i].Next = links[order[i]];
        return links[0];
    }
}

sealed class IvarRead(Input input) : Loop(input.Number("steps"), 0), IWork
{
    volatile Link first = Link.Ring(input.Numbers("next"));
    readonly int steps = input.Number("steps");

    public object Run(Sink sink)
    {
        sink.Count(first.Next == first ? AddUp() : Follow());
        return null;
    }

    long AddUp()
    {
        long sum = 0;
        for (int left = steps; left > 0; left--) sum += first.Value;
        return sum;
    }

    long Follow()
    {
        Link link = first;
        for (int left = steps; left > 0; left--) link = link.Next;
        return link.Value;
    }
}

sealed class IvarWrite(Input input) : Loop(input.Number("steps"), 0), IWork
{
    volatile Link first = Link.Ring(input.Numbers("next"));
    readonly int steps = input.Number("steps");

    public object Run(Sink sink)
    {
        Link last = first.Next == first ? CountUp(steps) : CountRound(steps);
        sink.Count(last.Value);
        sink.Count(first.Value);
        return null;
    }

    Link CountUp(int last)
    {
        for (int count = 1; count <= last; count++) first.Value = count;
        return first;
    }

    Link CountRound(int last)
    {
        Link link = first;
        for (int count = 1; count <= last; count++)
        {
            link = link.Next;
            link.Value = count;
        }
        return link;
    }
}

sealed class IvarLoop(Input input) : Loop(input.Number("steps"), 0), IWork
{
    public object Run(Sink sink)
    {
        Bare(sink);
        return null;
    }
}
