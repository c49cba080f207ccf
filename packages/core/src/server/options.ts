import { z } from "zod";
import type { Backplane } from "../backplane/backplane.ts";
import type { AuthInfo, RequestContext, RequestInfo } from "../features/context.ts";
import { shapes } from "../features/entry.ts";
import { PROTOCOL_VERSIONS, type ProtocolVersion } from "../protocol/revisions.ts";
import type { CacheHints, Implementation, Result } from "../protocol/types.ts";
import { isObject } from "../util/json.ts";
import { lazy } from "../util/lazy.ts";
import type { MaybePromise } from "../util/maybe-promise.ts";
import { type Limits, limitsShape } from "./limits.ts";

/** Says who a bearer token stands for: undefined for a bad token. It throws only when it cannot tell. */
export type Verifier = (token: string, server: { resource: string }) => MaybePromise<AuthInfo | undefined>;

export interface AuthOptions {
  /** The endpoint's public URL. A token must name it as its audience. */
  resource: string;
  /** The issuers that clients get tokens from. Leave it out for static keys. */
  authorizationServers?: readonly string[];
  verify: Verifier;
  /** Scopes that every request needs. */
  scopes?: readonly string[];
  /** Which scopes include which, as in `{ admin: ["write"], write: ["read"] }`. */
  implies?: Readonly<Record<string, readonly string[]>>;
}

export interface TelemetryOptions {
  recordArguments?: boolean;
  recordResults?: boolean;
}

export interface ErrorReport {
  /** What the client was given in place of the error. */
  readonly reference: string;
  /** Undefined for an error outside any request. */
  readonly method: string | undefined;
}

/** Runs around every request. It returns a result of its own, or else what `next` gave is sent. */
export type Middleware<C = unknown> = (
  ctx: RequestContext<C>,
  next: () => Promise<Result>,
) => MaybePromise<Result | undefined> | MaybePromise<void>;

export type ListKind = "tools" | "prompts" | "resources";

export interface ServerOptions<C = unknown> extends Implementation {
  /** The protocol revisions to serve. Default: all five. */
  versions?: readonly ProtocolVersion[];
  /** Tells the model how to use this server. */
  instructions?: string;
  auth?: AuthOptions;
  /** Seals `requestState`. In a list the first seals, and all open. Default: random keys, shared on the backplane. */
  secret?: string | readonly string[];
  /** What replicas share. Default: in memory. */
  backplane?: Backplane;
  limits?: Partial<Limits>;
  /** Gets every unexpected exception in full. Default: stderr. */
  onError?: (error: unknown, report: ErrorReport) => unknown;
  /** Makes `ctx.context`, once for each request. */
  context?: (request: RequestInfo) => MaybePromise<C>;
  /** Cache hints for lists and discovery. Default: private, and stale at once. */
  cache?: CacheHints;
  /** Splits lists into pages. Default: one page, since many clients never follow a cursor. */
  pageSize?: number;
  /** Declares capabilities for which nothing is registered yet. */
  capabilities?: readonly (ListKind | "completions" | "tasks")[];
  /** Default: on if an OpenTelemetry SDK is registered when serving starts. */
  telemetry?: boolean | TelemetryOptions;
}

const MIN_SECRET_LENGTH = 32;

export const optionsShape = lazy(() => {
  const { text, icons, callback, scopes, cache } = shapes();
  const flag = z.boolean().optional();
  const url = z
    .string()
    .refine(
      (value) => /^https?:\/\/[^\s"\\#]+$/i.test(value) && URL.canParse(value),
      'expected a URL with no fragment, such as "https://mcp.example.com/mcp"',
    );
  const secret = z
    .string()
    .min(MIN_SECRET_LENGTH, `use ${MIN_SECRET_LENGTH} or more random characters, as from "openssl rand -base64 32"`);
  const auth = z.strictObject({
    resource: url,
    authorizationServers: z.array(url).optional(),
    verify: callback,
    scopes: scopes.optional(),
    implies: z.record(z.string(), scopes).optional(),
  });
  return z.strictObject({
    name: z.string().min(1),
    version: z.string().min(1),
    title: text,
    description: text,
    websiteUrl: text,
    icons,
    instructions: text,
    versions: z
      .array(
        z.enum(PROTOCOL_VERSIONS, {
          error: ({ input }) => `unknown version ${input}. Use ${PROTOCOL_VERSIONS.join(", ")}`,
        }),
      )
      .min(1, "name at least one version, or leave it out to serve all")
      .optional(),
    auth: auth.optional(),
    secret: z.preprocess((value) => (typeof value === "string" ? [value] : value), z.array(secret).min(1)).optional(),
    backplane: z
      .custom(
        (value) => isObject(value) && typeof value.connect === "function",
        "expected one such as redisBackplane({ url })",
      )
      .optional(),
    limits: limitsShape().optional(),
    onError: callback.optional(),
    context: callback.optional(),
    cache: z.strictObject(cache).optional(),
    pageSize: z.int().positive().optional(),
    capabilities: z.array(z.enum(["tools", "prompts", "resources", "completions", "tasks"])).optional(),
    telemetry: z.union([z.boolean(), z.strictObject({ recordArguments: flag, recordResults: flag })]).optional(),
  });
});
