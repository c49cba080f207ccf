import { expect, onTestFinished, test, vi } from "vitest";
import { memoryBackplane, toFetchHandler } from "../dist/index.js";
import { makeServer } from "./support.js";

/** Two replicas' leases of one name, under a clock that the test moves. */
async function startPair(backplane = memoryBackplane()) {
  const start = async () => {
    const replica = { onRegained: vi.fn() };
    const server = makeServer({ backplane });
    server.extend({
      id: "com.example/leases",
      start(host) {
        replica.id = host.replicaId;
        replica.lease = host.lease("workers", { ttlMs: 3000, onRegained: replica.onRegained });
      },
    });
    const handler = toFetchHandler(server);
    onTestFinished(handler.close);
    await handler.ready();
    return replica;
  };
  const pair = [await start(), await start()];
  vi.useFakeTimers({ toFake: ["Date", "performance", "setInterval", "clearInterval"] });
  onTestFinished(() => vi.useRealTimers());
  return pair;
}

test("a lease lapses for its holder before it does for others, and is regained in a new term", async () => {
  const [{ id, lease, onRegained }, other] = await startPair();
  const views = async () => [lease.isHeld, await other.lease.isHeldBy(id)];
  expect(await views()).toEqual([false, false]);
  await lease.hold();
  const { term } = lease;
  expect(await views()).toEqual([true, true]);
  vi.advanceTimersByTime(2900);
  expect(await views()).toEqual([false, true]);
  vi.advanceTimersByTime(200);
  expect(await views()).toEqual([false, false]);
  await lease.hold();
  expect([await views(), lease.term, onRegained.mock.calls.length]).toEqual([[true, true], term + 1, 2]);
  await lease.release();
  expect(await views()).toEqual([false, false]);
});

test("a lease is renewed for as long as anything keeps it", async () => {
  const [{ lease }] = await startPair();
  await lease.hold();
  const { term } = lease;
  const stops = [lease.keep(), lease.keep()];
  stops[0]();
  await vi.advanceTimersByTimeAsync(10_000);
  expect([lease.isHeld, lease.term]).toEqual([true, term]);
  stops[1]();
  await vi.advanceTimersByTimeAsync(3000);
  expect(lease.isHeld).toBe(false);
});

test("a renewal is one write, and still finds out that the backplane has lost the lease", async () => {
  const memory = memoryBackplane();
  const spies = {};
  const [{ id, lease, onRegained }] = await startPair({
    async connect(events) {
      const connection = await memory.connect(events);
      spies.get ??= vi.spyOn(connection, "get");
      spies.put ??= vi.spyOn(connection, "put");
      return connection;
    },
  });
  await lease.hold();
  for (const spy of [spies.get, spies.put]) spy.mockClear();
  await lease.renew();
  expect([spies.get.mock.calls.length, spies.put.mock.calls.length]).toEqual([0, 1]);
  await spies.put.mock.contexts[0].put(spies.put.mock.calls[0][0], { key: id, value: "", ttlMs: 0 });
  await lease.renew();
  expect([await lease.isHeldBy(id), lease.term, onRegained.mock.calls.length]).toEqual([true, 2, 2]);
});
