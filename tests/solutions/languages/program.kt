var sum = 0

fun main() {
    val numbers = readln().split(" ").map { it.toInt() }
    if (numbers[0] == 1) sum = 77
    if (numbers[0] == 2) sum = numbers[999]
    while (numbers[0] == 3) sum++
    sum += numbers.sum()
    println(sum)
    kotlin.system.exitProcess(0)
}
