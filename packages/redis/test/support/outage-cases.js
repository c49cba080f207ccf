import { deepEqual, equal, match, ok, rejects } from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { record, tableOf, until } from "./party.js";

const everyOperation = (connection) => [
  connection.get(tableOf(), "key"),
  connection.list(tableOf()),
  connection.put(tableOf(), record("key")),
  connection.publish("kept", ""),
  connection.subscribe("refused"),
  connection.unsubscribe("dropped"),
];

const reaches = (connection, state) => until(() => connection.states.at(-1) === state);

async function subscriber(join, backplane) {
  const connection = await join(backplane);
  await Promise.all([connection.subscribe("kept"), connection.subscribe("dropped")]);
  return connection;
}

/** Each has rejected before a timer could fire. */
async function assertFailsAtOnce(connection, message) {
  const outcomes = await Promise.race([Promise.allSettled(everyOperation(connection)), sleep(0)]);
  ok(outcomes, "an operation was left waiting");
  for (const { reason } of outcomes) match(reason.message, message);
}

async function assertRecovers(connection) {
  await reaches(connection, "recovered");
  const counts = () => Promise.all(["kept", "dropped", "refused"].map((name) => connection.publish(name, "back")));
  // Redis may still count the old socket.
  await until(async () => `${await counts()}` === "1,0,0" && connection.heard.length > 0);
  equal(await connection.put(tableOf(), record("key")), "stored");
}

/** `redis(action, …)` acts on the real server. `impatient` is a backplane with a short timeout. */
export const OUTAGES = {
  async "stopped and started again, twice"({ join, redis }) {
    const a = await subscriber(join);
    for (let round = 0; round < 2; round++) {
      await redis("stop");
      await reaches(a, "lost");
      await assertFailsAtOnce(a, /^Cannot use Redis at 127\.0\.0\.1:\d+: ./);
      a.heard.length = 0;
      await redis("start");
      await assertRecovers(a);
    }
    deepEqual(a.states, ["lost", "recovered", "lost", "recovered"]);
  },

  async "frozen under operations"({ join, redis, impatient }) {
    const a = await subscriber(join, impatient);
    await redis("freeze");
    await Promise.all(everyOperation(a).map((operation) => rejects(operation, /no answer within/)));
    equal(a.states.at(-1), "lost");
    await assertFailsAtOnce(a, /no answer within/);
    await rejects(join(impatient), /127\.0\.0\.1:\d+: no answer within/);
    await redis("thaw");
    await assertRecovers(a);
  },

  async "frozen while the connection only listens"({ join, redis, impatient }) {
    const a = await subscriber(join, impatient);
    await a.unsubscribe("dropped");
    await redis("freeze");
    await reaches(a, "lost");
    await redis("thaw");
    await assertRecovers(a);
  },

  async "one of the two sockets is cut"({ join, redis }) {
    for (const type of ["pubsub", "normal"]) {
      const a = await join();
      await a.subscribe("kept");
      await redis("command", "CLIENT", "KILL", "TYPE", type);
      await assertRecovers(a);
      deepEqual(a.states, ["lost", "recovered"]);
      await a.close();
    }
  },

  async "a stall of this process is no outage"({ join, impatient, timeoutMs }) {
    const a = await join(impatient);
    const reply = a.put(tableOf(), record("key"));
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1.5 * timeoutMs);
    equal(await reply, "stored");
    deepEqual(a.states, []);
  },

  async "closed while frozen, with an operation waiting"({ join, redis }) {
    const a = await join();
    await redis("freeze");
    await Promise.all([rejects(a.list(tableOf()), /closed/), a.close()]);
    await assertFailsAtOnce(a, /closed/);
    deepEqual(a.states, []);
    await redis("thaw");
  },

  async "closed while stopped, and unreachable from the start"({ join, redis }) {
    const a = await join();
    await redis("stop");
    await reaches(a, "lost");
    await a.close();
    await rejects(join(), /Cannot use Redis at 127\.0\.0\.1:\d+: .*ECONNREFUSED/);
    await redis("start");
  },
};
