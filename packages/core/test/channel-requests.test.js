import { expect, onTestFinished, test } from "vitest";
import { memoryBackplane, toFetchHandler } from "../dist/index.js";
import { makeServer } from "./support.js";

/** The same channel on several replicas. */
function channelsOf(count, backplane = memoryBackplane()) {
  const start = async () => {
    const server = makeServer({ backplane });
    let channel;
    server.extend({
      id: "com.example/poll",
      setup(host) {
        channel = host.channel("votes");
      },
    });
    const handler = toFetchHandler(server);
    onTestFinished(handler.close);
    await handler.ready();
    return channel;
  };
  return Promise.all(Array.from({ length: count }, start));
}

test.for([1, 3])("a request gathers one answer from each listener of %i replicas", async (count) => {
  const channels = await channelsOf(count);
  expect(await channels[0].request(1)).toEqual({ answers: [], missing: 0 });
  for (const [index, channel] of channels.entries()) await channel.listen({ hear: async (base) => base + index });
  const both = await Promise.all([channels[0].request(10), channels[0].request(20)]);
  expect(both).toEqual([10, 20].map((base) => ({ answers: channels.map((_, index) => base + index), missing: 0 })));
});

test("a replica that does not answer in time is counted, and one whose listener fails answers null", async () => {
  const [asking, stuck, failing] = await channelsOf(3);
  let release;
  await stuck.listen({ hear: () => new Promise((resolve) => (release = resolve)) });
  await failing.listen({ hear: () => Promise.reject(new Error("broken")) });
  expect(await asking.request("", { timeoutMs: 20 })).toEqual({ answers: [null], missing: 1 });
  release();
});

test("a receipt with no answers, as earlier releases send, counts for one listener", async () => {
  const backplane = memoryBackplane();
  const [channel] = await channelsOf(1, backplane);
  const earlier = await backplane.connect({
    message(_channel, text) {
      const { from, receipt } = JSON.parse(text);
      const inbox = JSON.stringify(["unit", "receipts", from]);
      void earlier.publish(inbox, JSON.stringify({ v: 1, from: "earlier", message: receipt }));
    },
  });
  await earlier.subscribe(channel.name);
  expect(await channel.request("")).toEqual({ answers: [null], missing: 0 });
});
