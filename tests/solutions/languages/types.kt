class Solution {
    fun solution(a: Int, b: Long, c: Double, d: Boolean, e: String, f: Array<Array<String>>, g: List<Array<IntArray>>, h: BooleanArray): List<List<String>> {
        val numbers = listOf(a, b, (c * 8).toInt(), if (d) 1 else 0, h.count { it }) + g.flatMap { p -> p.flatMap { it.toList() } } + g.map { it.size }
        return listOf(numbers.map { "$it" }, listOf(e)) + f.map { it.toList() }
    }
}
