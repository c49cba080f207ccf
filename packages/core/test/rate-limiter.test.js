import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { testClient } from "../dist/index.js";
import { RateLimiter } from "../src/dispatch/rate-limiter.ts";
import { makeServer } from "./support.js";

beforeEach(() => void vi.useFakeTimers({ toFake: ["performance"] }));
afterEach(() => void vi.useRealTimers());

const admitted = (limiter, key, tries) => Array.from({ length: tries }).filter(() => !limiter.take(key)).length;

test("each key has a second's worth, which refills evenly and never overflows", () => {
  const limiter = new RateLimiter(10);
  expect([admitted(limiter, "a", 20), admitted(limiter, "b", 20)]).toEqual([10, 10]);
  vi.advanceTimersByTime(350);
  expect(admitted(limiter, "a", 20)).toBe(3);
  vi.advanceTimersByTime(60_000);
  expect(admitted(limiter, "a", 20)).toBe(10);
});

test("a caller who never lets up gets the rate and no more, as old buckets are dropped", () => {
  const limiter = new RateLimiter(8);
  let total = admitted(limiter, "a", 20);
  for (let step = 0; step < 80; step++) {
    vi.advanceTimersByTime(125);
    total += admitted(limiter, "a", 20);
  }
  expect(total).toBe(8 + 80);
});

test("a rate below one a second says how long to wait", () => {
  const limiter = new RateLimiter(0.25);
  expect(limiter.take("a")).toBeUndefined();
  expect(limiter.take("a").retryAfterSeconds).toBe(4);
  vi.advanceTimersByTime(3000);
  expect(limiter.take("a").retryAfterSeconds).toBe(1);
  vi.advanceTimersByTime(1000);
  expect(limiter.take("a")).toBeUndefined();
});

test.each([
  ["by subject", {}, [{ auth: { subject: "a" } }, { auth: { subject: "b" } }], [200, 429, 200, 429]],
  ["not at all for callers with no subject", {}, [{}], [200, 200]],
  ["not at all at Infinity", { callsPerSecond: Infinity }, [{ auth: { subject: "a" } }], [200, 200]],
  [
    "by rateKey, and by subject where that gives no key",
    { rateKey: (request) => request.header("x-team") },
    [{ headers: { "x-team": "a" } }, { auth: { subject: "b" } }, {}],
    [200, 429, 200, 429, 200, 200],
  ],
  [
    "not at all for a caller whose every request has a key of its own",
    { rateKey: (request) => (request.auth?.subject === "batch-job" ? crypto.randomUUID() : undefined) },
    [{ auth: { subject: "batch-job" } }, { auth: { subject: "b" } }],
    [200, 200, 200, 429],
  ],
])("a server limits %s", async (_how, limits, callers, expected) => {
  const server = makeServer({ limits: { callsPerSecond: 1, ...limits } });
  const statuses = [];
  for (const client of callers.flatMap((caller) => Array(2).fill(testClient(server, caller))))
    statuses.push((await client.request("server/discover").catch((error) => error)).status ?? 200);
  expect(statuses).toEqual(expected);
});
