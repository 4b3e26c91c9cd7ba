// Runs a JavaScript file: node driver.cjs SOURCE ORIGINAL [ARGUMENTS].
// With a number of arguments it calls `solution`, and without one it runs a program.
// The file is compiled once. Each case runs it in a new context, which has globals of its own.
"use strict";

const fs = require("fs");
const { createRequire } = require("module");
const { Readable, Writable } = require("stream");
const util = require("util");
const vm = require("vm");
const { Loading, asScript, withTestCallsEnded } = require("./loading.cjs");

const [START, DONE, REQUEST, REPORT] = [3, 4, 5, 6];
const HOST_GLOBALS = [
  "Buffer", "TextDecoder", "TextEncoder", "URL", "clearImmediate", "clearInterval", "clearTimeout",
  "performance", "queueMicrotask", "structuredClone",
];
const [source, original, count] = process.argv.slice(2);
const requireBeside = createRequire(original);
const ordinaryGlobals = vm.constants?.DONT_CONTEXTIFY;
// Taken now, because a case that runs in this context may replace them.
const { stringify } = JSON;
const { readSync, writeSync, writeFileSync } = fs;

/** @param {string} key @param {unknown} [text] */
function record(key, text = "") {
  writeFileSync(REPORT, `${key} ${String(text).replace(/\n/g, " ")}\n`);
}

function done() {
  writeSync(DONE, `0 ${Math.floor(process.memoryUsage.rss() / 1024)}\n`);
}

/** Waits for a case. "a" asks for ample means, and "t" for the line that is running. A capital
 * says that the request is a word for the command line.
 * @returns {string} */
function nextMode() {
  const mode = Buffer.alloc(1);
  if (readSync(START, mode) === 0) process.exit();
  if (mode.toString() === "t") traceSoon();
  process.argv.splice(1, Infinity, source, ...(mode[0] < 97 ? [fs.readFileSync(0, "utf8")] : []));
  return mode.toString().toLowerCase();
}

/** Only another thread can ask where a loop that never yields is. */
function traceSoon() {
  const { Worker } = require("worker_threads");
  const tracer = `
    const session = new (require("inspector").Session)(), files = new Map();
    session.connectToMainThread();
    session.on("Debugger.scriptParsed", ({ params }) => files.set(params.scriptId, params.url));
    session.on("Debugger.paused", ({ params }) => {
      for (const { functionName, location } of params.callFrames) {
        if (!files.get(location.scriptId)?.endsWith(${stringify(source)})) continue;
        require("fs").writeSync(${REPORT}, "frame " + (location.lineNumber + 1) + " " + functionName + "\\n");
      }
    });
    session.post("Debugger.enable");
    setTimeout(() => session.post("Debugger.pause"), 300);
    setInterval(() => {}, 1000);`;
  new Worker(tracer, { eval: true }).unref();
}

class Exit extends Error {}

/** @param {string} key @param {any} error */
function recordError(key, error) {
  const text = util.types.isNativeError(error) ? String(error) : `threw ${util.inspect(error)}`;
  if (text.includes("Array buffer allocation failed")) return record("memory");
  // Node.js puts the place of the throw above the stack, which has it too unless it is empty.
  const lines = String(error?.stack).split("\n").filter((line) => line.includes(`${source}:`));
  const stack = lines.filter((line) => /^\s+at /.test(line));
  for (const line of stack.length > 0 ? stack : lines) {
    const name = /at (?:new |async )?(\S+) \(/.exec(line)?.[1] ?? "";
    record("frame", `${parseInt(line.split(`${source}:`)[1])} ${name}`);
  }
  record(error?.code === "MODULE_NOT_FOUND" ? "error" : key, error instanceof Exit ? error.message : text);
}

/** What one case has in place of the process: its streams, its timers and its exit. */
class World {
  hasEnded = false;
  /** @type {(() => void)[]} */
  cancels = [];
  /** @type {(() => void)[]} */
  exitHandlers = [];

  /** @param {number} descriptor @param {string | Uint8Array} text */
  write(descriptor, text) {
    if (!this.hasEnded) writeFileSync(descriptor, text);
  }

  /** @param {number} descriptor */
  console(descriptor) {
    return (/** @type {unknown[]} */ ...values) => this.write(descriptor, `${util.format(...values)}\n`);
  }

  /** @param {number} descriptor */
  output(descriptor) {
    const write = (/** @type {Buffer} */ chunk, /** @type {unknown} */ _, /** @type {() => void} */ next) => {
      this.write(descriptor, chunk);
      next();
    };
    return Object.assign(new Writable({ write }), { fd: descriptor });
  }

  input() {
    const stream = new Readable({
      read() {
        const bytes = fs.readFileSync(0);
        this.push(bytes.length > 0 ? bytes : null);
      },
    });
    return Object.assign(stream, { fd: 0 });
  }

  process() {
    const lazy = (/** @type {() => unknown} */ make) => {
      /** @type {unknown} */
      let made;
      return { get: () => (made ??= make()), enumerable: true };
    };
    const exit = (/** @type {number | undefined} */ status) => {
      const error = new Exit(`called process.exit(${status ?? ""})`);
      if (!count) this.end(status ? error : undefined);
      throw error;
    };
    const on = (/** @type {string} */ event, /** @type {() => void} */ handler) => {
      if (event === "exit") this.exitHandlers.push(handler);
    };
    return Object.create(process, {
      stdin: lazy(() => this.input()),
      stdout: lazy(() => this.output(1)),
      stderr: lazy(() => this.output(2)),
      exit: { value: exit, writable: true },
      exitCode: { value: undefined, writable: true },
      on: { value: on },
      once: { value: on },
    });
  }

  /** @param {Function} set @param {(handle: any) => void} clear */
  timer(set, clear) {
    return (/** @type {unknown[]} */ ...values) => {
      const handle = set(...values);
      this.cancels.push(() => clear(handle));
      return handle;
    };
  }

  /** @param {unknown} [error] */
  end(error) {
    if (this.hasEnded) return;
    if (error !== undefined) recordError("crash", error);
    else this.exitHandlers.splice(0).forEach((handler) => handler());
    this.hasEnded = true;
    this.cancels.forEach((cancel) => cancel());
  }

  /** Runs the file, in this process's own context if `isAmple` and otherwise in a new one.
   * @param {vm.Script} script @param {boolean} isAmple @param {Loading} [loading]
   * @returns {{value: any, parse: (json: string) => unknown[]}} */
  run(script, isAmple, loading = new Loading()) {
    const globals = isAmple ? {} : vm.createContext(ordinaryGlobals ?? {});
    const own = this.process();
    const [log, error] = [this.console(1), this.console(2)];
    const console = Object.fromEntries(CONSOLE.map((method) => [method, /log|info|debug/.test(method) ? log : error]));
    const module = { exports: {} };
    const shims = new Map([["process", own], ["console", console]]);
    const require = (/** @type {string} */ name) => shims.get(name.replace("node:", "")) ?? requireBeside(name);
    const timers = [
      this.timer(setTimeout, clearTimeout), this.timer(setInterval, clearInterval), this.timer(setImmediate, clearImmediate),
    ];
    Object.assign(require, { main: count ? {} : module, resolve: requireBeside.resolve });
    for (const name of HOST_GLOBALS) globals[name] = Reflect.get(globalThis, name);
    Object.assign(globals, { console, process: own });
    // The context's own parser makes arrays that have the context's own prototype.
    const parse = isAmple ? JSON.parse : PRELUDE.runInContext(globals);
    const file = (isAmple ? script.runInThisContext() : script.runInContext(globals))(console, own, ...timers, loading);
    if (isAmple) record("spent");
    return { value: file(module.exports, require, module, source, process.cwd()), parse };
  }
}

const CONSOLE = Object.keys(console);
const PRELUDE = new vm.Script("globalThis.global = globalThis; JSON.parse");

/** Line numbers are kept. The file may declare any of the names that it is given.
 * @param {string} body @param {string} [kind] @returns {vm.Script} */
function wrapped(body, kind = "function") {
  const given = "(console, process, setTimeout, setInterval, setImmediate, __loading)";
  return new vm.Script(`${given} => ((exports, require, module, __filename, __dirname) => (${kind} () {${body}\n}).call(exports))`, { filename: source });
}

/** JSON, in which what it cannot hold is an object with a tag.
 * @param {unknown} value @returns {string} */
function toJson(value) {
  if (Array.isArray(value) || util.types.isTypedArray(value)) return `[${Array.from(/** @type {unknown[]} */ (value), toJson).join()}]`;
  if (typeof value === "bigint") return BigInt.asIntN(64, value) === value ? `${value}` : `{"integer":"${value}"}`;
  // Beyond 2^53 a number prints as its shortest decimal, which is another integer.
  if (Number.isInteger(value) && !Number.isSafeInteger(value)) return toJson(BigInt(/** @type {number} */ (value)));
  const isPlain = value === null || Number.isFinite(value) || ["string", "boolean"].includes(typeof value);
  return stringify(isPlain ? value : { other: util.inspect(value) });
}

/** @param {string} code @returns {() => void} */
function functionServer(code) {
  const found = 'typeof solution === "function" ? solution : module.exports.solution ?? module.exports';
  const compile = (/** @type {string} */ body) => wrapped(`${body}\n;return ${found};`);
  wrapped(code);
  const { body, unfinished } = withTestCallsEnded(code, (text, loading) => new World().run(compile(text), false, loading));
  if (unfinished.length > 0) record("unfinished", unfinished.join(", "));
  const script = compile(body);
  const solution = new World().run(script, false).value;
  const hasOptional = /^[^)]*(=|\.\.\.)[^>]/.test(String(solution));
  if (typeof solution !== "function" || (solution.length > 0 && solution.length < Number(count) && !hasOptional)) {
    record("unfit");
  }
  for (let index = 0; index < Number(count); index++) record("parameter", "javascript");
  return () => {
    for (;;) {
      const [world, isAmple] = [new World(), nextMode() !== "q"];
      try {
        const request = Buffer.allocUnsafe(fs.fstatSync(REQUEST).size);
        readSync(REQUEST, request, 0, request.length, 0);
        const { value, parse } = world.run(script, isAmple);
        record("answer", toJson(value(...parse(request.toString()))));
      } catch (error) {
        recordError("crash", error);
      }
      world.end();
      done();
    }
  };
}

/** A program has ended when nothing is left for the event loop.
 * @param {string} code @returns {() => void} */
function programServer(code) {
  let script = wrapped("");
  try {
    script = wrapped(code);
  } catch {
    script = wrapped(code, "async function");
  }
  let world = new World();
  const begin = () => {
    const isAmple = nextMode() !== "q";
    world = new World();
    setImmediate(() => world.run(script, isAmple));
  };
  process.on("uncaughtException", (error) => world.end(error ?? "nothing"));
  process.on("beforeExit", () => {
    try {
      world.end();
    } catch (error) {
      world.end(error);
    }
    done();
    begin();
  });
  return begin;
}

function main() {
  record("version", `Node.js ${process.versions.node}`);
  // Before 20.18, every global of a context goes through a hook, which can be 30 times slower.
  if (!ordinaryGlobals) record("slowed");
  record("traces");
  Error.stackTraceLimit = 40;
  let serve = () => process.exit();
  try {
    const code = asScript(fs.readFileSync(source, "utf8"));
    serve = /** @type {() => never} */ (count ? functionServer(code) : programServer(code));
  } catch (error) {
    recordError("error", error);
  }
  done();
  serve();
}

main();
