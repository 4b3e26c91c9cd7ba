using System;
using System.Linq;
class Program {
    static int sum;
    static void Main() {
        var numbers = Console.ReadLine().Split().Select(int.Parse).ToArray();
        if (numbers[0] == 1) sum = 77;
        if (numbers[0] == 2) sum = numbers[999];
        while (numbers[0] == 3) sum++;
        Console.WriteLine(sum += numbers.Sum());
        Environment.Exit(0);
    }
}
