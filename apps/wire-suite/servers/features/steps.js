import { once } from "node:events";
import process from "node:process";
import { setImmediate } from "node:timers/promises";
import { ProtocolError, ToolError } from "@tripod-mcp/harness/adapter";
import { z } from "zod";
import { count, mark, reached } from "./marks.js";

const FORMS = {
  person: z.object({ name: z.string().min(2), age: z.int().min(0).default(30) }),
  toppings: z.object({ toppings: z.array(z.enum(["ham", "egg"])) }),
};
const FLOOD_TEXT = "x".repeat(64 * 1024);

/**
 * A case writes its handler as a list of steps. `["confirm", "Sure?"]` is `await ctx.confirm("Sure?")`, and so on for
 * every method of `ctx`. These are the other steps.
 */
const STEPS = {
  mark: (_ctx, name) => mark(name),
  count: (_ctx, name) => count(name),
  reached: (_ctx, name) => reached(name),
  say: (_ctx, value) => value,
  repeat: (_ctx, text, times) => text.repeat(times),
  callId: (ctx) => ctx.callId,
  version: (ctx) => ctx.protocolVersion,
  subject: (ctx) => ctx.auth?.subject,
  aborted: (ctx) => ctx.signal.aborted,
  untilAborted: (ctx) => ctx.signal.aborted || once(ctx.signal, "abort").then(() => true),
  markOnAbort: (ctx, name) => ctx.signal.addEventListener("abort", () => mark(name)),
  form: (ctx, key, form = "person", unbound = false) =>
    ctx.elicit(key, { message: `Fill in ${key}`, schema: FORMS[form], unbound }),
  confirmAmount: (ctx, name) => ctx.confirm(`Pay ${count(name)}?`),
  once: (ctx, key, step) => ctx.once(key, () => perform(step, ctx)),
  together: (ctx, ...steps) => Promise.all(steps.map((step) => perform(step, ctx))),
  async times(ctx, times, step) {
    for (let done = 0; done < times; done++) await setImmediate(await perform(step, ctx));
  },
  async attempt(ctx, step) {
    try {
      return await perform(step, ctx);
    } catch {
      return "caught";
    }
  },
  /** Reports progress in pieces of 64 KiB, until `stop` is marked or they run out. */
  async flood(ctx, pieces, stop) {
    for (let piece = 1; piece <= pieces && count(stop) === 0; piece++) {
      ctx.progress(piece, undefined, FLOOD_TEXT);
      await setImmediate();
    }
  },
  throw: (_ctx, message) => Promise.reject(new Error(message)),
  toolError: (_ctx, message) => Promise.reject(new ToolError(message)),
  protocolError: (_ctx, ...args) => Promise.reject(new ProtocolError(...args)),
  print: (_ctx, method, ...args) => console[method](...args),
  write: (_ctx, text) => void process.stdout.write(text),
};

function perform([name, ...args], ctx) {
  return Object.hasOwn(STEPS, name) ? STEPS[name](ctx, ...args) : ctx[name](...args);
}

/** Resolves to what the steps gave, as JSON, less those that gave nothing. */
export async function performAll(steps, ctx) {
  const values = [];
  for (const step of steps) values.push(await perform(step, ctx));
  return JSON.stringify(values.filter((value) => value !== undefined));
}

export function defineSteps(steps) {
  Object.assign(STEPS, steps);
}
