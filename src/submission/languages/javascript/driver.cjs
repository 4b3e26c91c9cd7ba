// Answers cases with a JavaScript solution: node driver.cjs SOURCE ORIGINAL GRIDS MEMORY_MB.
// The file is compiled once. Each case runs it in a new context, which has globals of its own.
"use strict";

const fs = require("fs");
const { createRequire } = require("module");
const util = require("util");
const vm = require("vm");

const REQUESTS = 3;
const REPLIES = 4;
const LONGEST_REPLY = 1000;
// gridcheck keeps less than this of a case's output, so the rest is not even formatted.
const OUTPUT_BYTES = 4096;
const RUNTIME_MB = 96;
const HOST_GLOBALS = [
  "Buffer", "TextDecoder", "TextEncoder", "URL", "clearInterval", "clearTimeout", "performance",
  "queueMicrotask", "setImmediate", "setInterval", "setTimeout", "structuredClone",
];
const COMMENTS = /\/\*[\s\S]*?\*\/|\/\/.*/g;
const DEFINITION =
  /^\s*(?:(?:async\s+)?function\s*\*?|class)\s*([\w$]+)|^\s*(?:const|let|var)?\s*([\w$.]+)\s*=\s*(?:async\s*)?(?:function\b|\([^()]*\)\s*=>|[\w$]+\s*=>)/;

const [source, original, grids, memoryMb] = process.argv.slice(2);
const requireBeside = createRequire(original);
let printedBytes = 0;

/** @param {string} code @returns {boolean} */
function compiles(code) {
  try {
    new vm.Script(code);
    return true;
  } catch {
    return false;
  }
}

/** Splits the code wherever what comes before and after both compile.
 * @param {string} code @returns {string[]} */
function topLevelStatements(code) {
  const statements = [];
  let start = 0;
  for (let end = code.indexOf("\n") + 1; end > 0; end = code.indexOf("\n", end) + 1) {
    if (compiles(code.slice(start, end)) && compiles(code.slice(end))) {
      statements.push(code.slice(start, end));
      start = end;
    }
  }
  return [...statements, code.slice(start)];
}

/** Blanks the top-level statements that try the solution out, and those that use their results.
 * Run for every case, they would be slow, fail on their own, or leave state behind.
 * @param {string} code @returns {string} */
function withoutTestCalls(code) {
  const statements = topLevelStatements(code).map((text) => {
    const bare = text.replace(COMMENTS, "");
    const definition = DEFINITION.exec(bare);
    return {
      text,
      defines: definition && (definition[1] ?? definition[2]),
      declares: /^\s*(?:const|let|var)\s+([\w$]+)/.exec(bare)?.[1],
      calls: Array.from(bare.match(/[\w$]+(?=\s*\()/g) ?? []),
      words: bare.match(/[\w$]+/g) ?? [],
      holdsSolution: /\bfunction\s+solution\b|\bsolution\s*=[^=]/.test(bare),
    };
  });
  const callers = new Set(["solution"]);
  for (const caller of callers) {
    for (const { defines, calls } of statements) {
      if (defines && calls.includes(caller)) callers.add(defines);
    }
  }
  const results = new Set();
  return statements
    .map(({ text, defines, declares, calls, words, holdsSolution }) => {
      const isTest = calls.some((name) => callers.has(name)) || words.some((word) => results.has(word));
      if (defines || holdsSolution || !isTest) return text;
      results.add(declares);
      // The name stays declared, since the solution may assign to it.
      return (declares ? `var ${declares};` : "") + text.replace(/[^\n]/g, "");
    })
    .join("");
}

/** A script whose value runs the file and returns its `solution`. Line numbers are kept.
 * @returns {vm.Script} */
function compile() {
  const code = fs
    .readFileSync(source, "utf8")
    .replace(/^#!.*/, "")
    .replace(/^export\s*\{[^}]*\};?/gm, (list) => list.replace(/[^\n]/g, ""))
    .replace(/^export[ \t]+default[ \t]+(?=function\s*\()/gm, "var solution = ")
    .replace(/^export[ \t]+(default[ \t]+)?/gm, "");
  new vm.Script(code, { filename: source });
  const found = 'typeof solution === "function" ? solution : module.exports.solution ?? module.exports';
  return new vm.Script(`(function () {${withoutTestCalls(code)}\n;return ${found};})`, { filename: source });
}

/** @param {() => string} text @returns {boolean} */
function print(text) {
  if (printedBytes < OUTPUT_BYTES) {
    printedBytes += fs.writeSync(1, text().slice(0, OUTPUT_BYTES));
  }
  return true;
}

class Exit extends Error {}

/** @type {(...values: unknown[]) => void} */
const log = (...values) => void print(() => `${util.format(...values)}\n`);
const quietConsole = Object.fromEntries(Object.keys(console).map((method) => [method, log]));
const stream = { write: (/** @type {unknown} */ text) => print(() => String(text)) };
const quietProcess = Object.create(process, {
  stdout: { value: stream },
  stderr: { value: stream },
  exit: {
    value: (/** @type {number | undefined} */ status) => {
      throw new Exit(`called process.exit(${status ?? ""}) instead of returning`);
    },
  },
});

/** Runs the file in a new context.
 * @param {vm.Script} script
 * @returns {{solution: unknown, parse: (json: string) => object}} */
function instantiate(script) {
  // Where Node.js has it, an ordinary global object is much faster than a contextified one.
  const context = vm.createContext(vm.constants?.DONT_CONTEXTIFY ?? {});
  const module = { exports: {} };
  for (const name of HOST_GLOBALS) context[name] = Reflect.get(globalThis, name);
  Object.assign(context, {
    console: { ...quietConsole },
    process: quietProcess,
    require: requireBeside,
    module,
    exports: module.exports,
  });
  // The context's own parser makes arrays that have the context's own prototype.
  const parse = vm.runInContext("globalThis.global = globalThis; JSON.parse", context);
  return { solution: script.runInContext(context)(), parse };
}

/** The line in the user's file, or 0, and what was thrown.
 * @param {any} error @returns {string} */
function describe(error) {
  const line = String(error?.stack).split(`${source}:`)[1]?.match(/^\d+/)?.[0] ?? 0;
  if (error instanceof Exit) return `${line} ${error.message}`;
  return `${line} ${util.types.isNativeError(error) ? error : `threw ${util.inspect(error)}`}`;
}

/** @param {vm.Script} script @param {string} request @returns {string} */
function answer(script, request) {
  printedBytes = 0;
  try {
    const { solution, parse } = instantiate(script);
    const value = /** @type {Function} */ (solution)(...Object.values(parse(request)));
    if (process.memoryUsage().rss > (Number(memoryMb) + RUNTIME_MB) * 2 ** 20) return "memory";
    return `answer ${typeof value === "number" || typeof value === "bigint" ? value : util.inspect(value)}`;
  } catch (error) {
    const text = describe(error);
    return text.includes("Array buffer allocation failed") ? "memory" : `crash ${text}`;
  }
}

/** @param {string} text */
function reply(text) {
  fs.writeSync(REPLIES, `${text.slice(0, LONGEST_REPLY).replace(/\s*\n\s*/g, " ")}\n`);
}

/** @returns {Generator<string>} */
function* requests() {
  const buffer = Buffer.alloc(1 << 16);
  let pending = "";
  for (let count; (count = fs.readSync(REQUESTS, buffer)) > 0; ) {
    const lines = (pending + buffer.toString("utf8", 0, count)).split("\n");
    pending = lines.pop() ?? "";
    yield* lines;
  }
}

function main() {
  let script;
  try {
    script = compile();
    const { solution } = instantiate(script);
    if (typeof solution !== "function") {
      return reply("error 0 there is no function named `solution` at the top level");
    }
    if (solution.length > 0 && solution.length < Number(grids)) {
      return reply(`error 0 \`solution\` must take ${grids} arguments for this puzzle`);
    }
  } catch (error) {
    return reply(`error ${describe(error)}`);
  }
  reply("ready");
  for (const request of requests()) reply(answer(script, request));
}

main();
// Timers that a solution has set must not keep the process alive.
process.exit();
