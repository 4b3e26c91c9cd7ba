function solution(beginning, target) {
  const diff = beginning.map((row, r) => row.map((coin, c) => coin ^ target[r][c]));
  let flips = diff[0].reduce((sum, coin) => sum + coin, 0);
  for (const row of diff) {
    const flip = row[0] ^ diff[0][0];
    if (row.some((coin, c) => (coin ^ diff[0][c]) !== flip)) return -1;
    flips += flip;
  }
  return diff.flat().filter((coin) => coin).length;
}
