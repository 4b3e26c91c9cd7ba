const lines = [];
require("readline").createInterface({ input: process.stdin })
  .on("line", (line) => lines.push(line.split(" ").map(Number)))
  .on("close", () => {
    const depth = Array(lines[0][0] + 1).fill(0);
    for (const [parent, child] of lines.slice(1)) depth[child] = depth[parent] + 1;
    console.log(depth.reduce((a, b) => Math.max(a, b)));
    process.exit();
  });
