import { MAX_DELAY_MS } from "@tripod-mcp/core/toolkit";
import { isRange } from "@tripod-mcp/outbound";
import * as z from "zod";
import type { WebhookOptions } from "./types.ts";

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;

const count = z.int().positive();
const duration = count.max(MAX_DELAY_MS);
const meta = z.record(z.string(), z.unknown()).optional();
const callback = <F>() => z.custom<F>((value) => typeof value === "function", "expected a function").optional();
const timestamp = z
  .union([z.date(), z.iso.datetime({ offset: true })], "expected a Date, or an ISO 8601 time with its zone")
  .transform((time) => new Date(time).toISOString())
  .optional();

const webhooksShape = z.strictObject({
  maxSubscriptions: count.default(10_000),
  maxTtlMs: count.max(3650 * DAY).default(DAY),
  timeoutMs: duration.default(5000),
  retryDelaysMs: z.array(duration).default([2000, 15_000, 2 * MINUTE, 8 * MINUTE]),
  leaseMs: duration.min(100).default(15_000),
  allowedRanges: z.array(z.string().refine(isRange, 'expected a range, such as "10.20.0.0/16"')).default([]),
  isVerified: callback<NonNullable<WebhookOptions["isVerified"]>>(),
  resolve: callback<(hostname: string) => Promise<readonly string[]>>(),
  ca: z.string().includes("-----BEGIN", "expected the certificates themselves, as PEM").optional(),
});

export const eventsShape = z.strictObject({
  historyMs: count.default(DAY),
  historyBytes: count.default(16 * 1024 * 1024),
  webhooks: z.preprocess((given) => (given === true ? {} : given || undefined), webhooksShape.optional()),
});

export type Settings = z.output<typeof eventsShape>;
export type WebhookSettings = z.output<typeof webhooksShape>;

export const definitionShape = z.strictObject({
  description: z.string(),
  input: z.unknown().optional(),
  payload: z.custom((schema) => Object(schema) === schema, "expected a schema, such as z.object({ id: z.string() })"),
  delivery: z
    .array(z.enum(["poll", "push", "webhook"]))
    .min(1)
    .optional(),
  pollMs: duration.optional(),
  _meta: meta,
  scopes: z.array(z.string().regex(/^[!#-[\]-~]+$/, "a scope has no space, quote or backslash")).optional(),
  visible: callback(),
  authorize: callback(),
  match: callback(),
  transform: callback(),
  source: callback(),
});

export const emitShape = z.strictObject({
  id: z.string().min(1).optional(),
  timestamp,
  tenant: z.string().optional(),
  allTenants: z.boolean().optional(),
  _meta: meta,
});

export const sourcePageShape = z.object({
  events: z.array(z.object({ id: z.string().min(1), timestamp, data: z.unknown() })),
  cursor: z.string(),
  hasMore: z.boolean().default(false),
  truncated: z.boolean().default(false),
});
