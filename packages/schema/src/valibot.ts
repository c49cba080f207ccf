import type { StandardSchemaV1 } from "@standard-schema/spec";
import type { Validation } from "./issues.ts";
import { MAX_FAULTS } from "./issues.ts";
import { isObject } from "./json.ts";
import { andThen, type MaybePromise } from "./maybe-promise.ts";
import { TOO_MANY_AWAITED, Work } from "./work.ts";

interface Dataset {
  value: unknown;
  typed?: boolean;
  issues?: { message: string; path?: unknown[] }[] | undefined;
}

/** Valibot hands one configuration to every part of a schema. Only ours has `work`. */
interface Config {
  lang?: unknown;
  message?: unknown;
  abortEarly?: unknown;
  abortPipeEarly?: unknown;
  work?: Work;
}

type Run = (this: ValibotNode, dataset: Dataset, config: Config) => MaybePromise<Dataset>;
type Guard = (node: ValibotNode, run: Run, dataset: Dataset, config: Required<Config>) => MaybePromise<Dataset>;

/** A schema or an action. */
export interface ValibotNode {
  "~run": Run;
  readonly type: string;
  readonly async: boolean;
  readonly entries?: object;
  getter?(value: unknown): MaybePromise<ValibotNode>;
  requirement?(...args: unknown[]): unknown;
}

/** In a value of more parts than this, Valibot stops at the first fault. */
const MANY_PARTS = 1000;
/** A step such as `parseJson` makes parts of text. */
const CHARACTERS_PER_PART = 64;
/** The fields of an asynchronous object cost less than a check, which also waits on the user's code. */
const FIELDS_PER_CHECK = 5;
const COLLECTIONS = ["array", "record", "object_with_rest", "tuple_with_rest", "check_items"];

const guardedNodes = new WeakSet<ValibotNode>();
const entrances = new WeakSet<ValibotNode>();
/** Standard Schema passes no configuration, so this is left for the outermost schema to pick up. */
let waiting: { work: Work; abortEarly: boolean } | undefined;

/**
 * A pipe cannot be copied without Valibot itself, so the guards go on the user's own schema. They do nothing in a
 * validation that is not ours.
 */
export function valibotValidator(
  standard: StandardSchemaV1.Props,
  outermost: ValibotNode | undefined,
): (value: unknown) => MaybePromise<Validation> {
  if (outermost) makeEntrance(outermost);
  return (value) => {
    const work = new Work();
    waiting = { work, abortEarly: partsLeft(value, MANY_PARTS) < 0 };
    try {
      return andThen(standard.validate(value), (result) => work.outcome(result));
    } finally {
      waiting = undefined;
    }
  };
}

function makeEntrance(node: ValibotNode): void {
  if (entrances.has(node)) return;
  entrances.add(node);
  addGuards(node);
  const run = node["~run"];
  node["~run"] = function (dataset, config) {
    const ours = waiting;
    waiting = undefined;
    if (!ours) return run.call(this, dataset, config);
    // The fields are copied by name, since spreading two configs into one takes microseconds.
    const { lang, message, abortEarly, abortPipeEarly } = config;
    return run.call(this, dataset, {
      lang,
      message,
      abortEarly: ours.abortEarly || abortEarly,
      abortPipeEarly,
      work: ours.work,
    });
  };
}

function addGuards(node: ValibotNode): ValibotNode {
  if (guardedNodes.has(node)) return node;
  guardedNodes.add(node);
  for (const part of [...Object.values(node), ...Object.values(node.entries ?? {})].flat())
    if (isObject(part) && "~run" in part) addGuards(part as object as ValibotNode);
  const guard = guardFor(node);
  if (!guard) return node;
  const run = node["~run"];
  node["~run"] = function (dataset, config) {
    return config.work ? guard(this, run, dataset, config as Required<Config>) : run.call(this, dataset, config);
  };
  return node;
}

function guardFor(node: ValibotNode): Guard | undefined {
  // A pipe looks like its first step, which has the guard.
  if ("pipe" in node) return undefined;
  if (node.type === "lazy") return remembering(node);
  if (node.async) return node.entries || COLLECTIONS.includes(node.type) ? metered : undefined;
  return node.type === "check_items" ? stopping : undefined;
}

/** Only through `lazy` can a schema lead back to itself. */
function remembering(node: ValibotNode): Guard {
  const getter = node.getter as NonNullable<ValibotNode["getter"]>;
  // A getter may build its schema anew each time.
  const guarding = { ...node, getter: (value: unknown) => andThen(getter(value), addGuards) };
  const rule = "fallback" in node ? node : getter;
  return (_node, run, dataset, config) =>
    andThen(
      config.work.once(rule, dataset.value, (value) => run.call(guarding, { value }, config)),
      copyOf,
    );
}

/** Whoever holds a result changes it, and writes its own key into each path. */
function copyOf({ value, typed = false, issues }: Dataset): Dataset {
  if (!issues) return { value, typed };
  const copies = issues.slice(0, MAX_FAULTS).map((issue) => ({ ...issue, path: issue.path?.slice() as unknown[] }));
  return { value, typed, issues: copies };
}

/** An asynchronous collection starts on all of its items, whatever `abortEarly` says. */
const metered: Guard = (node, run, dataset, config) => {
  const { work } = config;
  const { value } = dataset;
  work.awaited += Object.keys(node.entries ?? {}).length / FIELDS_PER_CHECK;
  if (COLLECTIONS.includes(node.type) && typeof value === "object" && value !== null)
    work.awaited += (Array.isArray(value) ? value : Object.keys(value)).length;
  return work.isSpent
    ? { value, typed: false, issues: [{ message: TOO_MANY_AWAITED }] }
    : run.call(node, dataset, config);
};

/** `checkItems` goes through every item, whatever `abortEarly` says. */
const stopping: Guard = (node, run, dataset, config) => {
  const requirement = (...args: unknown[]): unknown =>
    (dataset.issues?.length ?? 0) >= MAX_FAULTS || node.requirement?.(...args);
  return run.call({ ...node, requirement }, dataset, config);
};

function partsLeft(value: unknown, budget: number): number {
  if (typeof value === "string") return budget - value.length / CHARACTERS_PER_PART;
  if (typeof value !== "object" || value === null) return budget;
  let left = budget;
  if (Array.isArray(value) && value.length > left) return -1;
  for (const key in value) {
    left = left < 1 ? -1 : partsLeft((value as Record<string, unknown>)[key], left - 1);
    if (left < 0) break;
  }
  return left;
}
