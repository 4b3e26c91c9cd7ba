using System.Collections.Generic;
using System.Linq;

public class Solution {
    public List<string[]> solution(int a, long b, double c, bool d, string e, List<string[]> f, int[][][] g, bool[] h) {
        var numbers = new long[] { a, b, (long)(c * 8), d ? 1 : 0, h.Count(it => it) }
            .Concat(g.SelectMany(p => p.SelectMany(q => q)).Concat(g.Select(p => p.Length)).Select(x => (long)x));
        f.InsertRange(0, new[] { numbers.Select(x => x.ToString()).ToArray(), new[] { e } });
        return f;
    }
}
