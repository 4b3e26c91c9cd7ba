function solution(n, roads) {
  const far = new Map([[1, 0]]);
  for (const node of far.keys()) {
    for (const [a, b, cost] of roads) if (a === node && !far.has(b)) far.set(b, far.get(a) + cost);
  }
  return far.get(n) ?? -1;
}
