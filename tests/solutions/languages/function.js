function solution(numbers) {
  globalThis.calls = (globalThis.calls ?? 0) + 1;
  const sum = numbers.reduce((a, b) => a + b) + calls - 1;

  if (numbers[0] === 1) return 77;
  if (numbers[0] === 2) return numbers[999].length;
  while (numbers[0] === 3);
  return sum;
}
