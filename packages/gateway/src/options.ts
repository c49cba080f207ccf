import type { AuthInfo, QuestionKind, RequestContext, ToolAnnotations } from "@tripod-mcp/core";
import { checkUsage, MAX_DELAY_MS } from "@tripod-mcp/core/toolkit";
import * as z from "zod";

type MaybeAuth = AuthInfo | undefined;
export type Strings = Record<string, string>;
type Credentials<C, A extends MaybeAuth> = Strings | ((ctx: RequestContext<C, A>) => Strings | Promise<Strings>);

/** One of an upstream's items, as `filter` and `scopes` see it. */
export interface UpstreamItem {
  readonly kind: "tool" | "prompt" | "resource";
  /** Its name, URI or URI template at the upstream, with no prefix. */
  readonly name: string;
  /** A tool's hints. */
  readonly annotations?: ToolAnnotations | undefined;
}

interface SharedOptions<C, A extends MaybeAuth> {
  /** The upstream's name in messages, which callers see. Default: the prefix, or else the URL's host or the command. */
  name?: string | undefined;
  /** The prefix goes in front of the names of tools and prompts. URIs stay as they are. */
  prefix?: string | undefined;
  /** An item is hidden from each caller for whom this returns false. */
  filter?: ((item: UpstreamItem, ctx: RequestContext<C, A>) => boolean | undefined) | undefined;
  /** The scopes that a token needs: one list for every item, or a function of the item. */
  scopes?: readonly string[] | ((item: UpstreamItem) => readonly string[] | undefined) | undefined;
  /** Lists schemas in the form that all clients accept. By default they are listed as the upstream gives them. */
  portableSchemas?: boolean | undefined;
  /**
   * The kinds of elicitation, sampling and roots requests that the upstream may send to callers. Default: all kinds,
   * but no roots for a handshake upstream, which would keep one caller's roots for all.
   */
  questions?: readonly QuestionKind[] | undefined;
  /** How long a call may go with no result, progress or question. Default: a minute. */
  timeoutMs?: number | undefined;
  /** How long a request waits for a connection or a list. Default: 10 seconds. */
  connectTimeoutMs?: number | undefined;
  /** How long a handshake upstream's call is kept waiting for an answer. Default: 10 minutes. */
  answerTimeoutMs?: number | undefined;
  /** How many processes or sessions of a handshake upstream serve calls at once. Default: 1 process, or 64 sessions. */
  connections?: number | undefined;
  /** How many callers can be connected with credentials of their own. Default: 32 with a command, 1,000 with a URL. */
  callers?: number | undefined;
}

interface HttpOptions<C, A extends MaybeAuth> {
  url: string | URL;
  /** The headers of each request. If a function gives them, callers share no connection or list. */
  headers?: Credentials<C, A> | undefined;
  command?: never;
}

interface StdioOptions<C, A extends MaybeAuth> {
  command: string;
  args?: readonly string[] | undefined;
  cwd?: string | undefined;
  /**
   * These variables are added to a few harmless ones, such as PATH. If a function gives them, each caller gets a
   * process.
   */
  env?: Credentials<C, A> | undefined;
  url?: never;
}

export type UpstreamOptions<C = unknown, A extends MaybeAuth = MaybeAuth> = SharedOptions<C, A> &
  (HttpOptions<C, A> | StdioOptions<C, A>);

export const QUESTION_KINDS = ["form", "url", "sampling", "sampling.tools", "sampling.context", "roots"] as const;

const callback = <T>() => z.custom<T>((value) => typeof value === "function", "expected a function");
const duration = z.int().positive().max(MAX_DELAY_MS);
const credentials = z
  .union(
    [z.record(z.string(), z.string()), callback<(ctx: RequestContext) => Strings | Promise<Strings>>()],
    "expected an object whose values are all strings, or a function of ctx that gives one",
  )
  .default({});
const shared = {
  name: z.string().min(1).optional(),
  prefix: z
    .string()
    .regex(/^[\w.-]*$/, 'use letters, digits, "_", "-" or ".", as in "files_"')
    .default(""),
  filter: callback<(item: UpstreamItem, ctx: RequestContext) => boolean | undefined>().optional(),
  scopes: z.union([z.array(z.string()), callback<(item: UpstreamItem) => string[] | undefined>()]).optional(),
  portableSchemas: z.boolean().default(false),
  questions: z.array(z.enum(QUESTION_KINDS)).optional(),
  timeoutMs: duration.default(60_000),
  connectTimeoutMs: duration.default(10_000),
  answerTimeoutMs: duration.default(600_000),
};
const httpShape = z
  .strictObject({
    ...shared,
    url: z
      .preprocess(String, z.url({ protocol: /^https?$/, error: 'expected a URL such as "https://example.com/mcp"' }))
      .transform((text) => new URL(text))
      .refine((url) => !url.username && !url.password, "put credentials in headers, not in the URL"),
    headers: credentials,
    connections: z.int().positive().default(64),
    callers: z.int().positive().default(1000),
  })
  .transform(({ url, headers, ...rest }) => ({ ...rest, target: url, credentials: headers }));
const stdioShape = z
  .strictObject({
    ...shared,
    command: z.string("give it a url, or a command").min(1),
    args: z.array(z.string()).default([]),
    cwd: z.string().optional(),
    env: credentials,
    connections: z.int().positive().default(1),
    callers: z.int().positive().default(32),
  })
  .transform(({ command, args, cwd, env, ...rest }) => ({ ...rest, target: { command, args, cwd }, credentials: env }));

export type Settings = (z.output<typeof httpShape> | z.output<typeof stdioShape>) & { name: string };

export function settingsOf(options: unknown): Settings {
  const data =
    Object(options).url === undefined
      ? checkUsage(stdioShape, options, "upstream")
      : checkUsage(httpShape, options, "upstream");
  const { target, prefix } = data;
  const address = target instanceof URL ? target.host : target.command.replace(/^.*[\\/]/, "");
  return { ...data, name: data.name ?? (prefix.replace(/[_.-]+$/, "") || address) };
}
