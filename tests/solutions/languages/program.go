package main

import "fmt"

var first, sum, number int

func main() {
	fmt.Scan(&first)
	if first == 1 { sum = 77 }
	if first == 2 { sum = first / sum }
	for first == 3 { sum++ }
	for count, _ := fmt.Scan(&number); count == 1; count, _ = fmt.Scan(&number) { sum += number }
	fmt.Println(first + sum)
}
