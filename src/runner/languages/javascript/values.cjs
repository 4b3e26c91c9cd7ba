// Values between JSON and a function: linked lists and trees as the judge has them, and answers.
// A kind is a type, as docs/architecture.md spells it.
"use strict";

const util = require("util");

// Taken now, because a case that runs in this context may replace it.
const { stringify } = JSON;
/** A list or a tree with more nodes than this is taken to have a cycle. */
const MOST_NODES = 1 << 22;
const HAS_NODES = /(list|tree)$/;

class ListNode {
  /** @param {number} [val] @param {ListNode | null} [next] */
  constructor(val = 0, next = null) {
    this.val = val;
    this.next = next;
  }
}

class TreeNode {
  /** @param {number} [val] @param {TreeNode | null} [left] @param {TreeNode | null} [right] */
  constructor(val = 0, left = null, right = null) {
    this.val = val;
    this.left = left;
    this.right = right;
  }
}

/** @param {any} value @param {string} kind @returns {unknown} */
function build(value, kind) {
  if (!HAS_NODES.test(kind) || !Array.isArray(value)) return value;
  if (kind.startsWith("[")) return value.map((item) => build(item, kind.slice(1)));
  if (kind === "list") return value.reduceRight((next, val) => new ListNode(val, next), null);
  const nodes = value.map((val) => (val === null ? null : new TreeNode(val)));
  nodes.filter((node) => node !== null).forEach((parent, index) => {
    [parent.left, parent.right] = [nodes[2 * index + 1] ?? null, nodes[2 * index + 2] ?? null];
  });
  return nodes[0] ?? null;
}

/** A node that is given by its value lies in the first list or tree.
 * @param {unknown[]} values @param {string[]} kinds @returns {unknown[]} */
function buildAll(values, kinds) {
  const given = values.map((value, index) => build(value, kinds[index]));
  const first = kinds.findIndex((kind) => HAS_NODES.test(kind));
  const find = (/** @type {number} */ value) => levelOrder(given[first], kinds[first]).find((node) => node?.val === value);
  return given.map((value, index) => (HAS_NODES.test(kinds[index]) && typeof value === "number" ? find(value) : value));
}

/** @param {any} root @param {string} kind @returns {any[]} */
function levelOrder(root, kind) {
  const queue = [root];
  for (const node of queue) {
    if (node && queue.length <= MOST_NODES) queue.push(...(kind === "list" ? [node.next] : [node.left, node.right]));
  }
  return queue;
}

/** @param {any} value @param {string} kind @returns {unknown} */
function flatten(value, kind) {
  if (!HAS_NODES.test(kind) || typeof value !== "object") return value;
  if (Array.isArray(value)) return kind.startsWith("[") ? value.map((item) => flatten(item, kind.slice(1))) : { "an array": value };
  const values = levelOrder(value, kind).map((node) => (node ? node.val : null));
  if (values.length > MOST_NODES) return "(nodes in a cycle)";
  while (values.at(-1) === null) values.pop();
  return values;
}

/** JSON, in which what it cannot hold is an object with a tag.
 * @param {any} value @returns {string} */
function toJson(value) {
  if (Array.isArray(value) || util.types.isTypedArray(value)) return `[${Array.from(/** @type {unknown[]} */ (value), toJson).join()}]`;
  if (typeof value === "bigint") return BigInt.asIntN(64, value) === value ? `${value}` : `{"integer":"${value}"}`;
  // Beyond 2^53 a number prints as its shortest decimal, which is another integer.
  if (Number.isInteger(value) && !Number.isSafeInteger(value)) return toJson(BigInt(value));
  if (util.types.isSet(value)) return `{"set":${toJson([...value])}}`;
  if (util.types.isMap(value)) return `{"map":${toJson([...value])}}`;
  if (value?.constructor?.name === "Object") return `{"map":${toJson(Object.entries(value))}}`;
  const isPlain = value === null || Number.isFinite(value) || ["string", "boolean"].includes(typeof value);
  return stringify(isPlain ? value : { other: util.inspect(value) });
}

module.exports = { NODES: { ListNode, TreeNode }, buildAll, flatten, toJson };
