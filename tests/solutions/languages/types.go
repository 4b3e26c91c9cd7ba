package solution

import "fmt"

func solution(a int, b int64, c float64, d bool, e string, f [][]string, g [][][]int, h []bool) [][]string {
	truths := map[bool]int{}
	for _, truth := range h { truths[truth]++ }
	numbers := []string{fmt.Sprint(a), fmt.Sprint(b), fmt.Sprint(int(c * 8)), map[bool]string{false: "0", true: "1"}[d], fmt.Sprint(truths[true])}
	for _, p := range g { for _, q := range p { for _, x := range q { numbers = append(numbers, fmt.Sprint(x)) } } }
	for _, p := range g { numbers = append(numbers, fmt.Sprint(len(p))) }
	return append([][]string{numbers, {e}}, f...)
}

func main() {}
