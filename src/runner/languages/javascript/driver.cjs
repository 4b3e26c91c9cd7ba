// Runs a JavaScript file: node driver.cjs SOURCE ORIGINAL CALL [plain].
// CALL is JSON that describes a function, or has no name for a program. The file is compiled once.
// Each case runs it in a new context, which has globals of its own. A plain harness takes one case,
// and runs it in this process's own context.
"use strict";

const fs = require("fs");
const { createRequire } = require("module");
const { Readable, Writable } = require("stream");
const util = require("util");
const vm = require("vm");
const { Loading, asScript, returnsNothing, withTestCallsEnded } = require("./loading.cjs");
const { NODES, buildAll, flatten, toJson } = require("./values.cjs");

const [START, DONE, REQUEST, REPORT] = [3, 4, 5, 6];
/** Node.js hands standard input over in pieces of this size. */
const CHUNK_BYTES = 1 << 16;
const HOST_GLOBALS = [
  "Buffer", "TextDecoder", "TextEncoder", "URL", "clearImmediate", "clearInterval", "clearTimeout",
  "performance", "queueMicrotask", "setImmediate", "setInterval", "setTimeout",
];
/** The names that LeetCode provides, each with the package that has it. */
const LIBRARIES = {
  _: "lodash",
  Queue: "@datastructures-js/queue",
  Deque: "@datastructures-js/deque",
  PriorityQueue: "@datastructures-js/priority-queue",
  MinPriorityQueue: "@datastructures-js/priority-queue",
  MaxPriorityQueue: "@datastructures-js/priority-queue",
};
const [source, original, description, isPlain] = process.argv.slice(2);
/** @typedef {{number: number, parameters: string[], result: string}} Declared */
/** @type {{name?: string, is_class: boolean, functions: Record<string, Declared>, is_module: boolean}} */
const call = JSON.parse(description);
const requireBeside = createRequire(original);
// Taken now, because a case that runs in this context may replace them.
const { stringify } = JSON;
const { readSync, writeSync, renameSync, writeFileSync } = fs;

/** @param {string} key @param {unknown} [text] */
function record(key, text = "") {
  writeFileSync(REPORT, `${key} ${String(text).replace(/\n/g, " ")}\n`);
}

/** @param {number} [status] */
function done(status = 0) {
  // As `wait` gives it, the status is the second byte.
  writeSync(DONE, `${(status & 255) << 8} ${Math.floor(process.memoryUsage.rss() / 1024)}\n`);
}

/** Waits for the byte that starts a case.
 * @returns {string} */
function nextCue() {
  const byte = Buffer.alloc(1);
  if (readSync(START, byte) === 0) process.exit();
  const cue = byte.toString();
  if (cue === "t") traceSoon();
  process.argv.splice(1, Infinity, source, ...(cue === "w" ? fs.readFileSync(0, "utf8").split("\n") : []));
  return cue;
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

/** A library is loaded only when it is used.
 * @param {object} globals */
function provide(globals) {
  Object.assign(globals, NODES);
  for (const [name, library] of Object.entries(call.name === "solution" ? {} : LIBRARIES)) {
    const get = () => (name === "_" ? requireBeside(library) : requireBeside(library)[name]);
    const set = (/** @type {unknown} */ value) => Object.defineProperty(globals, name, { value, writable: true });
    Object.defineProperty(globals, name, { get, set, configurable: true });
  }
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
  if (error?.code !== "MODULE_NOT_FOUND") return record(key, error instanceof Exit ? error.message : text);
  const library = /'([^'./][^']*)'/.exec(text)?.[1];
  record("error", text.split("\n")[0] + (library ? ` (install it with \`npm install ${library}\`)` : ""));
}

/** What one case has in place of the process: its streams and its exit. */
class World {
  hasEnded = false;
  status = 0;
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
        const bytes = Buffer.allocUnsafe(CHUNK_BYTES);
        const length = readSync(0, bytes);
        this.push(length > 0 ? bytes.subarray(0, length) : null);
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
      this.status = status ?? this.status;
      if (!call.name) this.end();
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
      exitCode: { get: () => this.status, set: (status) => { this.status = status; } },
      on: { value: on },
      once: { value: on },
    });
  }

  /** @param {unknown} [error] */
  end(error) {
    if (this.hasEnded) return;
    if (error !== undefined) recordError("crash", error);
    else this.exitHandlers.splice(0).forEach((handler) => handler());
    this.hasEnded = true;
  }

  /** Runs the file, and returns what it ends with.
   * @param {vm.Script} script @param {Loading} [loading] @param {boolean} [isInOwnContext]
   * @returns {{value: any, parse: (json: string) => unknown[]}} */
  run(script, loading = new Loading(), isInOwnContext = false) {
    const own = this.process();
    const [log, error] = [this.console(1), this.console(2)];
    const console = Object.fromEntries(CONSOLE.map((method) => [method, /log|info|debug/.test(method) ? log : error]));
    const module = { exports: {} };
    const shims = new Map([["process", own], ["console", console]]);
    const require = (/** @type {string} */ name) => shims.get(name.replace("node:", "")) ?? requireBeside(name);
    Object.assign(require, { main: call.name ? {} : module, resolve: requireBeside.resolve });
    const given = [module.exports, require, module, source, process.cwd()];
    if (isInOwnContext) return { value: script.runInThisContext()(console, own, loading)(...given), parse: JSON.parse };

    const globals = vm.createContext(vm.constants?.DONT_CONTEXTIFY ?? {});
    for (const name of HOST_GLOBALS) globals[name] = Reflect.get(globalThis, name);
    if (call.name) provide(globals);
    Object.assign(globals, { console, process: own });
    globals.structuredClone = (/** @type {unknown} */ value) => structuredClone(value);
    // The context's own parser makes arrays that have the context's own prototype.
    const parse = PRELUDE.runInContext(globals);
    return { value: script.runInContext(globals)(console, own, loading)(...given), parse };
  }
}

const CONSOLE = Object.keys(console);
const PRELUDE = new vm.Script("globalThis.global = globalThis; JSON.parse");

/** Line numbers are kept. The file may declare any of the names that it is given.
 * @param {string} body @returns {vm.Script} */
function wrapped(body) {
  const given = "(console, process, __loading) => ((exports, require, module, __filename, __dirname)";
  return new vm.Script(`${given} => (function () {${body}\n}).call(exports))`, { filename: source });
}

/** @typedef {(world: World) => {value: any, parse: (json: string) => unknown[]}} Loader */

/** @param {string} code @param {string} name @returns {{load: Loader, hasTested: boolean}} */
function scriptLoader(code, name) {
  const found = `typeof ${name} === "function" ? ${name} : module.exports.${name} ?? module.exports`;
  const compile = (/** @type {string} */ body) => wrapped(`${body}\n;return ${found};`);
  wrapped(code);
  const { body, unfinished } = withTestCallsEnded(code, name, (text, loading) => new World().run(compile(text), loading));
  if (unfinished.length > 0) record("unfinished", unfinished.join(", "));
  const script = compile(body);
  return { load: (world) => world.run(script, new Loading(), Boolean(isPlain)), hasTested: body !== code };
}

/** What is put after a module, to reach a function that it does not export. */
const ENTRY_EXPORT = "\n;export const __entry = ";

/** A plain harness has Node.js load a module, unless its test calls must be cut short.
 * @param {string} text @param {string} name @returns {Promise<Loader>} */
async function loaderOf(text, name) {
  const code = call.is_module ? asScript(text) : text;
  if (isPlain) provide(globalThis);
  if (!isPlain || !call.is_module) return scriptLoader(code, name).load;
  try {
    const { load, hasTested } = scriptLoader(code, name);
    if (hasTested) return load;
  } catch {
    // It has something that only a module can have.
  }
  // Several harnesses may do this at once, so the file is replaced whole, and always by the same text.
  const draft = `${source}.${process.pid}`;
  writeFileSync(draft, `${text}${ENTRY_EXPORT}typeof ${name} === "function" ? ${name} : undefined;`);
  renameSync(draft, source);
  const exported = await import(`./${source}`);
  return () => ({ value: exported.__entry ?? exported.default, parse: JSON.parse });
}

/** @param {Function} solve @param {unknown[]} values @param {Declared} declared @param {string} cue @returns {string} */
function callFunction(solve, values, { parameters, result }, cue) {
  const given = buildAll(values, parameters);
  const answer = flatten(solve(...given), result);
  return toJson(cue === "a" ? [...given.map((argument, index) => flatten(argument, parameters[index])), answer] : answer);
}

/** @param {any} Class @param {any[]} request @returns {string} */
function callClass(Class, [names, values]) {
  const given = (/** @type {number} */ index) => buildAll(values[index], call.functions[names[index]].parameters);
  const [instance, results] = [new Class(...given(0)), ["null"]];
  for (let index = 1; index < names.length; index++) {
    const [answer, { result }] = [instance[names[index]](...given(index)), call.functions[names[index]]];
    results.push(toJson(result === "void" ? null : flatten(answer ?? null, result)));
  }
  return `[${results.join()}]`;
}

/** @param {string} text @param {string} name @returns {Promise<() => void>} */
async function functionServer(text, name) {
  const load = await loaderOf(text, name);
  const first = load(new World());
  const hasOptional = /^[^)]*(=|\.\.\.)[^>]/.test(String(first.value));
  const declared = call.functions[name];
  const takesFewer = first.value?.length > 0 && first.value.length < declared.parameters.length && !hasOptional;
  if (typeof first.value !== "function" || takesFewer) record("unfit");
  if (declared.result === "any" && !call.is_class && returnsNothing(String(first.value))) record("types", `${declared.number}\tvoid`);
  return () => {
    for (;;) {
      const [cue, world] = [nextCue(), new World()];
      try {
        const request = Buffer.allocUnsafe(fs.fstatSync(REQUEST).size);
        readSync(REQUEST, request, 0, request.length, 0);
        const { value, parse } = isPlain ? first : load(world);
        const values = parse(request.toString());
        record("answer", call.is_class ? callClass(value, values) : callFunction(value, values, declared, cue));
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
  const script = wrapped(code);
  let world = new World();
  const begin = () => {
    nextCue();
    world = new World();
    setImmediate(() => world.run(script));
  };
  process.on("uncaughtException", (error) => world.end(error ?? "nothing"));
  process.on("beforeExit", () => {
    try {
      world.end();
    } catch (error) {
      world.end(error);
    }
    done(world.status);
    begin();
  });
  return begin;
}

async function main() {
  record("version", `Node.js ${process.versions.node}`);
  record("traces");
  Error.stackTraceLimit = 40;
  let serve = () => {};
  try {
    const text = fs.readFileSync(source, "utf8").replace(/^#!.*/, "").split(ENTRY_EXPORT)[0];
    serve = call.name ? await functionServer(text, call.name) : programServer(text);
  } catch (error) {
    recordError("error", error);
  }
  done();
  serve();
}

main();
