// Runs compiled C#: Driver.exe ASSEMBLY STACK_MB [NUMBER | outline].
// It calls the function with that number, or else `Main`, or only lists the functions. Each case
// loads the assembly anew, so static fields start afresh.
using System;
using System.Collections;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text;
using System.Threading;

public static class GridcheckDriver
{
    // Mono never unloads an assembly, so the process is renewed after this many.
    const int MostCases = 400;
    const BindingFlags Any = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Static | BindingFlags.Instance;
    static readonly Encoding Utf8 = new UTF8Encoding(false);
    static readonly CultureInfo Plain = CultureInfo.InvariantCulture;
    static byte[] code, symbols, request;
    static int number, position, cases;
    static FileStream start, done;
    static StreamWriter output;
    static Thread server;

    static void Main(string[] arguments)
    {
        code = File.ReadAllBytes(arguments[0]);
        symbols = File.ReadAllBytes(arguments[0] + ".mdb");
        if (arguments.Last() == "outline")
        {
            File.WriteAllLines("built/outline", Functions().Select(Outline), Utf8);
            return;
        }
        number = arguments.Length > 2 ? int.Parse(arguments[2]) : 0;
        start = new FileStream("/dev/fd/3", FileMode.Open, FileAccess.Read, FileShare.ReadWrite, 1);
        done = new FileStream("/dev/fd/4", FileMode.Open, FileAccess.Write, FileShare.ReadWrite, 1);
        var version = Type.GetType("Mono.Runtime").GetMethod("GetDisplayName", Any).Invoke(null, null);
        Record("version Mono " + version.ToString().Split(' ')[0]);
        server = new Thread(() => Serve(0), (int)Math.Min(int.MaxValue, long.Parse(arguments[1]) << 20));
        server.Start();
    }

    // Stands in for `Environment.Exit`. That never returns and runs no `finally`, so the further
    // cases are served from right here.
    public static void Exit(int status)
    {
        Flush();
        if (Thread.CurrentThread != server) Environment.Exit(status);
        Serve(status);
    }

    static bool IsFunction => number != 0;

    static void Record(string line)
    {
        using (var report = new FileStream("/dev/fd/6", FileMode.Append, FileAccess.Write, FileShare.ReadWrite))
        {
            var bytes = Utf8.GetBytes(line.Replace('\n', ' ') + "\n");
            report.Write(bytes, 0, bytes.Length);
        }
    }

    static void Serve(int status)
    {
        for (int mode; ; status = 0)
        {
            if (cases++ >= MostCases) Record("spent");
            // As `wait` gives it, the status is the second byte.
            var line = Utf8.GetBytes($"{(status & 255) << 8} 0\n");
            done.Write(line, 0, line.Length);
            done.Flush();
            if ((mode = start.ReadByte()) < 0) Environment.Exit(0);
            RunCase((char)mode);
        }
    }

    static MethodInfo[] Functions() =>
        Assembly.Load(code, symbols).GetTypes().SelectMany(type => type.GetMethods(Any | BindingFlags.DeclaredOnly)).ToArray();

    static string Outline(MethodInfo method) => string.Join("\t", new[]
    {
        $"function {method.MetadataToken}", method.DeclaringType.Name, method.Name,
        method.IsPublic && !method.IsSpecialName ? "public" : "private", method.ReturnType == typeof(void) ? "void" : "any", "",
    }.Concat(method.GetParameters().Select(it => $"{it.Name} {Describe(it.ParameterType)}")));

    static MethodBase Entry()
    {
        var assembly = Assembly.Load(code, symbols);
        return IsFunction ? assembly.ManifestModule.ResolveMethod(number) : assembly.EntryPoint;
    }

    static void Flush()
    {
        try { output.Flush(); } catch (ObjectDisposedException) { }
    }

    static void RunCase(char mode)
    {
        // On macOS this file shares its offset with standard input, so a program's is left alone.
        if (IsFunction || mode == 'w') using (var file = new FileStream("/dev/fd/5", FileMode.Open, FileAccess.Read, FileShare.ReadWrite))
        {
            request = new BinaryReader(file).ReadBytes((int)file.Length);
            position = 0;
        }
        output = new StreamWriter(Console.OpenStandardOutput(), Utf8) { AutoFlush = IsFunction };
        Console.SetOut(output);
        Console.SetIn(new StreamReader(Console.OpenStandardInput(), Utf8));
        try
        {
            var method = Entry();
            var receiver = method.IsStatic ? null : Activator.CreateInstance(method.DeclaringType, true);
            var words = mode == 'w' ? Utf8.GetString(request).Split('\n') : new string[0];
            var given = method.GetParameters().Select(it => IsFunction ? Take(it.ParameterType) : words).ToArray();
            var answer = method.Invoke(receiver, given);
            if (IsFunction) Record("answer " + Json(mode == 'a' ? given.Append(answer) : answer));
            else if (answer is int status && status != 0) Record($"crash Main returned {status}");
        }
        catch (Exception error)
        {
            while (error is TargetInvocationException || error is TypeInitializationException) error = error.InnerException;
            var frames = (new StackTrace(error, true).GetFrames() ?? new StackFrame[0]).Where(it => it.GetFileName()?.Contains("__solution__") == true);
            foreach (var frame in frames.Take(200)) Record($"frame {frame.GetFileLineNumber()} {frame.GetMethod().Name}");
            if (error is OutOfMemoryException) Record("memory");
            else Record($"crash {error.GetType().FullName}: {error.Message}");
        }
        Flush();
    }

    static Type Element(Type type) => type.GetElementType() ?? type.GetGenericArguments().FirstOrDefault();

    static string Describe(Type type)
    {
        if (Element(type) != null) return new string('[', type.IsArray ? type.GetArrayRank() : 1) + Describe(Element(type));
        var names = new Hashtable { [typeof(int)] = "i32", [typeof(long)] = "i64", [typeof(double)] = "f64", [typeof(bool)] = "boolean", [typeof(string)] = "text" };
        return names[type] as string ?? type.Name;
    }

    static string Word(int length = -1)
    {
        length = length < 0 ? Array.IndexOf(request, (byte)' ', position) - position : length;
        position += length + 1;
        return Utf8.GetString(request, position - length - 1, length);
    }

    static object Take(Type type)
    {
        if (type == typeof(string)) return Word(int.Parse(Word()));
        if (Element(type) == null) return type == typeof(bool) ? Word() == "1" : Convert.ChangeType(Word(), type, Plain);
        var rank = type.IsArray ? type.GetArrayRank() : 1;
        var item = Enumerable.Range(1, rank - 1).Aggregate(Element(type), (inner, _) => inner.MakeArrayType());
        var items = Array.CreateInstance(item, int.Parse(Word()));
        for (int index = 0; index < items.Length; index++) items.SetValue(Take(item), index);
        return rank > 1 ? Rectangular(items, Element(type), rank) : type.IsArray || type.IsInterface ? items : Activator.CreateInstance(type, items);
    }

    // The judge passes a table as `int[,]`.
    static Array Rectangular(Array rows, Type element, int rank)
    {
        var lengths = new int[rank];
        var first = rows;
        for (int level = 0; level < rank && first != null; level++)
        {
            lengths[level] = first.Length;
            first = first.Length > 0 ? first.GetValue(0) as Array : null;
        }
        var table = Array.CreateInstance(element, lengths);
        Fill(table, rows, new int[0]);
        return table;
    }

    static void Fill(Array table, object part, int[] place)
    {
        if (place.Length == table.Rank) table.SetValue(part, place);
        else if (((Array)part).Length != table.GetLength(place.Length)) Record("error a rectangular array cannot hold rows of different lengths");
        else for (int index = 0; index < ((Array)part).Length; index++) Fill(table, ((Array)part).GetValue(index), place.Append(index).ToArray());
    }

    static string Json(Array table, int[] place) => place.Length == table.Rank
        ? Json(table.GetValue(place))
        : "[" + string.Join(",", Enumerable.Range(0, table.GetLength(place.Length)).Select(index => Json(table, place.Append(index).ToArray()))) + "]";

    static string Json(object value)
    {
        if (value is string || value is char) return "\"" + string.Concat(value.ToString().Select(c => c < ' ' || c == '"' || c == '\\' ? $"\\u{(int)c:x4}" : c.ToString())) + "\"";
        if (value is Array table && table.Rank > 1) return Json(table, new int[0]);
        if (value is IDictionary map) return "{\"map\":" + Json(map.Keys.Cast<object>().Select(key => new[] { key, map[key] })) + "}";
        if (value is IEnumerable items) return "[" + string.Join(",", items.Cast<object>().Select(Json)) + "]";
        if (value is double real) return double.IsNaN(real - real) ? $"{{\"other\":\"{real}\"}}" : real.ToString("G17", Plain);
        return value == null ? "null" : Convert.ToString(value, Plain).ToLowerInvariant();
    }
}
