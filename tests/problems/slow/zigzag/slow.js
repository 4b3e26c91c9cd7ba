function solution(a) {
  let total = 0;
  for (let start = 0; start < a.length; start++) {
    for (let end = start + 2; end < a.length && (a[end] - a[end - 1]) * (a[end - 1] - a[end - 2]) < 0; end++) total++;
  }
  return total;
}
