import type { z } from "zod";
import { MAX_FAULTS } from "./issues.ts";
import { TOO_MANY_AWAITED, Work } from "./work.ts";

export type Node = z.core.$ZodType;
type Payload = z.core.ParsePayload & { isBatch?: boolean };
/** Zod hands one context to every part of a schema. */
type Context = z.core.ParseContextInternal & { work?: Work };
type Run = (payload: Payload, context: Context) => Payload | Promise<Payload>;

/** How many items of an array wait on their asynchronous checks at one time. */
const BATCH = 1000;

/** The same schema to whoever inspects it, run in another way. */
function runBy(node: Node, run: Run): Node {
  return Object.create(node, { _zod: { value: Object.create(node._zod, { run: { value: run, writable: true } }) } });
}

function workOf(context: Context): Work {
  context.work ??= new Work();
  return context.work;
}

/** An array, a record or the like. `open` is the result that it is filling just now. */
export interface Collection {
  open: Payload | undefined;
}

export function track({ _zod: internals }: Node, collection: Collection): void {
  let { parse } = internals;
  const fill: Run = (payload, context) => {
    const outer = collection.open;
    collection.open = payload;
    try {
      const result = parse(payload, context);
      return result instanceof Promise ? result.then(shortened) : result;
    } finally {
      collection.open = outer;
    }
  };
  const isArray = internals.def.type === "array";
  const tracked: Run = (payload, context) =>
    isArray && context.async && Array.isArray(payload.value) && payload.value.length > BATCH
      ? inBatches(payload, (batch) => fill(batch, context))
      : fill(payload, context);
  if (internals.run === parse) internals.run = tracked;
  // Zod replaces this method on its first use.
  Object.defineProperty(internals, "parse", { get: () => tracked, set: (next) => (parse = next) });
}

/** Zod would start on every item at once, and hold kilobytes for each. */
function inBatches(payload: Payload, fill: (batch: Payload) => ReturnType<Run>): ReturnType<Run> {
  const items = payload.value as unknown[];
  const filled: unknown[] = [];
  payload.value = filled;
  const add = ({ value, issues }: Payload): void => {
    for (const { path: [index, ...rest] = [], ...issue } of issues)
      payload.issues.push({ ...issue, path: index === undefined ? [] : [filled.length + Number(index), ...rest] });
    filled.push(...(value as unknown[]));
  };
  const proceed = (): ReturnType<Run> => {
    while (filled.length < items.length) {
      if (payload.issues.length > 0) return abort(payload);
      const value = items.slice(filled.length, filled.length + BATCH);
      const result = fill({ value, issues: [], isBatch: true });
      if (result instanceof Promise) return result.then(add).then(proceed);
      add(result);
    }
    return payload;
  };
  return proceed();
}

/** Zod spreads a list of faults over the stack. */
function shortened(payload: Payload): Payload {
  if (payload.issues.length <= MAX_FAULTS) return payload;
  payload.issues.length = MAX_FAULTS;
  return abort(payload);
}

/** Passes over the remaining items of a collection that has failed, once enough faults are known. */
export function stopping(item: Node, collection: Collection): Node {
  return runBy(item, (payload, context) => {
    const { open } = collection;
    const { work } = context;
    if (open && work && (work.isSpent || (work.faults >= MAX_FAULTS && open.issues.length > 0))) {
      abort(open);
      return payload;
    }
    const result = item._zod.run(payload, context);
    if (result instanceof Promise) workOf(context).awaited += open?.isBatch ? 0 : 1;
    else if (result.issues.length > 0) workOf(context).faults += result.issues.length;
    return result;
  });
}

/** Counts what waits on an asynchronous check: the check itself, and the faults found beside it. */
export function metered(node: Node, isCheck: boolean): Node {
  return runBy(node, (payload, context) => {
    if (context.work?.isSpent) return abort(payload);
    const result = node._zod.run(payload, context);
    if (result instanceof Promise) workOf(context).awaited += Number(isCheck) + payload.issues.length;
    return result;
  });
}

/** Where a schema leads back to itself. */
export function remembering(node: Node): Node {
  const remembered = runBy(node, (payload, context) => {
    const replay = ({ value, issues, aborted }: Payload): Payload => {
      Object.assign(payload, { value, aborted });
      // Whoever holds the result writes its own key into each path.
      for (const issue of issues.slice(0, MAX_FAULTS))
        payload.issues.push({ ...issue, path: issue.path?.slice() } as z.core.$ZodRawIssue);
      return issues.length > MAX_FAULTS ? abort(payload) : payload;
    };
    const result = workOf(context).once(node, payload.value, (value) => node._zod.run({ value, issues: [] }, context));
    return result instanceof Promise ? result.then(replay) : replay(result);
  });
  // Were Zod to see the cycle, it would note every object in a weak map, which takes it minutes for millions.
  Object.defineProperty(remembered._zod, "def", { value: { type: "remembered" } });
  return remembered;
}

/** Keeps refinements from running on a value that was not checked to its end. */
function abort(payload: Payload): Payload {
  const [first = { code: "custom", message: TOO_MANY_AWAITED, input: undefined }] = payload.issues;
  if (first.continue !== false) payload.issues[0] = { ...first, continue: false } as z.core.$ZodRawIssue;
  return payload;
}
