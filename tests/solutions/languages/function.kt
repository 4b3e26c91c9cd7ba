var calls = 0

class Solution {
    fun solution(numbers: IntArray): Int {
        var sum = numbers.sum() + calls++
        if (numbers[0] == 1) return 77
        if (numbers[0] == 2) return numbers[999]
        while (numbers[0] == 3) sum++
        return sum
    }
}
