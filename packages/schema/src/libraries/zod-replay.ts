// Runs compiled code that hands some parts of a schema to the interpreter, and keeps what those parts give. If the value
// then has to be interpreted after all, the kept results are used in place of a second run.
// Only types are imported from this package, since a shared module would be one more file to load at start.
import * as z from "zod";
import type { Context, Node, Run } from "./zod-runs.ts";

/** A compiled parse is given up after this many results, since keeping them takes memory. */
const MAX_RESULTS = 10_000;

// These two are thrown, since compiled code may take a mere failure for an absent value and go on.
const MUST_AWAIT = Symbol("must await");
const TOO_LONG = Symbol("too long");

const FAILED = { success: false };

type Issue = z.core.$ZodRawIssue;

/** What one part of a schema gave for one value: a promise, or else the three fields of its payload. */
interface Result {
  readonly part: Node;
  readonly input: unknown;
  readonly pending?: ReturnType<Run>;
  readonly value?: unknown;
  readonly issues?: Issue[] | undefined;
  readonly aborted?: boolean | undefined;
}

/** A compiled parse that is running. Most have no results, so their list is made on demand. */
interface Parse {
  readonly context: Context;
  results: Result[] | undefined;
}

// Validations that overlap cannot mix these two up, since neither stays set across an await.
let running: Parse | undefined;
/** The results of a compiled parse that was given up, with the next one last. The interpreter asks for them in order. */
let unused: Result[] = [];

/** Parses by the compiled form of a schema, and by `interpret` if that does not succeed. */
export function compiledFirst(node: Node, interpret: Run): Run {
  // A compiled schema turns to its source's `safeParse` when it fails. Zod gives back a source that it cannot compile.
  const source = Object.create(node, { safeParse: { value: () => FAILED } });
  const parser: z.ZodType = z.compile(source);
  let isUseful = parser !== source;
  return (payload, context) => {
    if (!isUseful) return interpret(payload, context);
    const outer = running;
    const parse: Parse = { context, results: undefined };
    running = parse;
    try {
      const parsed = parser.safeParse(payload.value);
      if (parsed.success) {
        payload.value = parsed.data;
        return payload;
      }
    } catch (thrown) {
      if (thrown === MUST_AWAIT) isUseful = false;
      else if (thrown !== TOO_LONG) throw thrown;
    } finally {
      running = outer;
    }
    unused = parse.results?.reverse() ?? [];
    try {
      return interpret(payload, context);
    } finally {
      unused = [];
    }
  };
}

/** Runs a part of a schema inside `compiledFirst` only once, though compiled code and the interpreter may both ask. */
export function runOnce(part: Node): Run {
  return (payload, context) => {
    const input = payload.value;
    // Compiled code makes a context of its own, which is not asynchronous.
    if (context.async || !running) {
      const next = unused.pop();
      if (next?.part !== part || !Object.is(next.input, input)) return part._zod.run(payload, context);
      return next.pending ?? { value: next.value, issues: next.issues ?? [], aborted: next.aborted ?? false };
    }
    running.results ??= [];
    const { results } = running;
    if (results.length >= MAX_RESULTS) throw TOO_LONG;
    const output = part._zod.run(payload, running.context);
    if (output instanceof Promise) {
      // Nothing awaits this if the interpreter throws before it comes to this part.
      output.catch(() => {});
      results.push({ part, input, pending: output });
      throw MUST_AWAIT;
    }
    const issues = output.issues.length > 0 ? output.issues.map(copyOfIssue) : undefined;
    results.push({ part, input, value: output.value, issues, aborted: output.aborted });
    return output;
  };
}

/** The path is copied, since each enclosing schema writes its own key into it. */
function copyOfIssue(issue: Issue): Issue {
  return { ...issue, path: issue.path?.slice() } as Issue;
}
