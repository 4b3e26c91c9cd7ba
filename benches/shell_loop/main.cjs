// Answers the one case on standard input.
const fs = require("fs");

const solution = new Function(`${fs.readFileSync("coins.js", "utf8")}; return solution;`)();
const { beginning, target } = JSON.parse(fs.readFileSync(0, "utf8"));
console.log(String(solution(beginning, target)));
