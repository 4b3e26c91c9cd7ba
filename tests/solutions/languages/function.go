var sum int

func solution(numbers []int) int {
	for _, number := range numbers { sum += number }
	if numbers[0] == 1 { return 77 }
	if numbers[0] == 2 { return numbers[999] }
	for numbers[0] == 3 { sum++ }
	return sum
}
