// How a JavaScript file is loaded. Every top-level statement runs, in order. One that calls
// the function ends there, and after such a statement, one that fails is passed over.
"use strict";

const vm = require("vm");

const START = String.raw`^((?:\s|/\*[\s\S]*?\*/|//.*\n)*)`;
const DECLARATION = new RegExp(String.raw`${START}(?:const|let)\b`);
const DEFINITION = new RegExp(String.raw`${START}(?:(?:async\s+)?function|class|["']use strict)\b`);

/** @param {string} text @returns {string} */
function lineBreaksOf(text) {
  return text.replace(/[^\n]/g, "");
}

/** An ES module as a script, on the same lines. Node.js itself loads it for a plain run.
 * @param {string} code @returns {string} */
function asScript(code) {
  /** @type {(whole: string, names: string, path: string) => string} */
  const imported = (whole, names, path) => {
    const parts = names.match(/\{[^}]*\}|[^,\s][^,]*/g) ?? [];
    const patterns = parts.map((part) => part.replace(/\*\s*as\b/, "").replace(/\sas\s/g, ": ").replace(/\n/g, " "));
    return `const ${patterns.map((pattern) => `${pattern} = require(${path})`).join()};${lineBreaksOf(whole)}`;
  };
  return '"use strict";' + code
    .replace(/^import\s([^;"']+?)\sfrom\s*("[^"]+"|'[^']+');?/gm, imported)
    .replace(/^export\s*\{[^}]*\};?/gm, lineBreaksOf)
    .replace(/^export[ \t]+default[ \t]+(?=function\s*\()/gm, "var solution = ")
    .replace(/^export[ \t]+(default[ \t]+)?/gm, "");
}

/** @param {string} code @returns {boolean} */
function compiles(code) {
  try {
    new vm.Script(code);
    return true;
  } catch {
    return false;
  }
}

/** Whether a function has no `return` of its own with a value. The engine tells, since it allows
 * none in a static block, while it does in the functions there.
 * @param {string} text @returns {boolean} */
function returnsNothing(text) {
  const bare = text.replace(/\breturn(?:\s+undefined)?(?=[ \t]*(?:[;}\n]|\/\/))/g, "").replace(/\b(arguments|await)\b/g, "$1_");
  // Braces may stand among the parameters too, but the body's close the text.
  const opening = [...bare.matchAll(/(?:\)|=>)\s*\{/g)].find(({ 0: mark, index }) => compiles(`(${bare.slice(0, index)}${mark}})`));
  const head = opening ? bare.slice(0, opening.index + opening[0].length) : "";
  const isExpression = /=>\s*[^\s{]/.test(head) && !head.startsWith("function");
  return Boolean(opening) && !isExpression && compiles(`class Body { static { ${bare.slice(head.length)} }`);
}

/** Splits the code where a statement ends: what comes before and after both compile, and
 * the next line does not carry on the last.
 * @param {string} code @returns {string[]} */
function topLevelStatements(code) {
  const statements = [];
  let start = 0;
  for (const { 0: mark, index } of code.matchAll(/[;\n]/g)) {
    const [before, after] = [code.slice(start, index + 1), code.slice(index + 1)];
    const isClosed = mark === ";" || /;\s*(\/\/.*)?\n$/.test(before) || DEFINITION.test(before);
    const carriesOn = !isClosed && new RegExp(`${START}([([\`+-]|/[^/*])`).test(after);
    // After a semicolon inside a comment, the added bracket would be part of that comment.
    const isInComment = compiles(`${before} ]`);
    if (before.trim() && !carriesOn && !isInComment && compiles(before) && compiles(after)) {
      statements.push(before);
      start = index + 1;
    }
  }
  return [...statements, code.slice(start)];
}

/** One loading of the file, which the code reaches as `__loading`. */
class Loading {
  /** The statement that is running. */
  at = 0;
  hasTested = false;
  isOver = false;
  /** @type {Map<unknown, unknown>} */
  guarded = new Map();

  /** A stand-in that throws when it is called too early.
   * @param {unknown} solution */
  guard(solution) {
    if (this.guarded.has(solution) || typeof solution !== "function") return solution;
    const guard = new Proxy(solution, {
      apply: (...call) => {
        if (this.isOver) return Reflect.apply(...call);
        this.hasTested = true;
        throw new Error("a test call");
      },
    });
    this.guarded.set(guard, solution);
    return guard;
  }
}

/** The code with its test calls cut short, and the lines of the statements that do not finish.
 * `run` loads a version of it in a new context.
 * @param {string} code @param {string} name @param {(code: string, loading: Loading) => void} run
 * @returns {{body: string, unfinished: number[]}} */
function withTestCallsEnded(code, name, run) {
  const constant = new RegExp(String.raw`${START}const(?=\s+${name}\b)`);
  const statements = topLevelStatements(`${code}\n`);
  const strict = new RegExp(`${START}["']use strict`).test(code) ? '"use strict";' : "";
  /** @type {number[]} */
  const cut = [];
  for (;;) {
    const parts = statements.map((text, index) => {
      const guard = `;__loading.at = ${index}; try { ${name} = __loading.guard(${name}); } catch {}`;
      const whole = text.replace(constant, "$1let");
      return guard + (cut.includes(index) ? `try {${text.replace(DECLARATION, "$1var")}} catch {}` : whole);
    });
    const end = `;__loading.isOver = true; try { ${name} = __loading.guarded.get(${name}) ?? ${name}; } catch {}`;
    const [body, loading] = [strict + parts.join("") + end, new Loading()];
    try {
      run(body, loading);
      const line = (/** @type {number} */ index) => statements.slice(0, index + 1).join("").trimEnd().split("\n").length;
      return { body: loading.hasTested ? body : code, unfinished: cut.map(line) };
    } catch (error) {
      const isMissing = /** @type {any} */ (error)?.code === "MODULE_NOT_FOUND";
      if (!loading.hasTested || isMissing || cut.includes(loading.at)) throw error;
      cut.push(loading.at);
    }
  }
}

module.exports = { Loading, asScript, returnsNothing, withTestCallsEnded };
