function solution(a, b, c, d, e, f, g, h) {
  const numbers = [a, b, c * 8, +d, h.filter(Boolean).length, ...g.flat(2), ...g.map((p) => p.length)];
  return [numbers.map(String), [e], ...f];
}
