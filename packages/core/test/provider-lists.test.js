import { expect, onTestFinished, test } from "vitest";
import { createServer, defineResource, testClient } from "../dist/index.js";

const note = (id) => defineResource(`notes://${id}`, { name: `note ${id}` }, () => `Note ${id}`);

function clientOf(list) {
  const server = createServer({ name: "notes", version: "1.0.0", log: "silent" });
  server.provide({ resources: { list } });
  const client = testClient(server);
  onTestFinished(() => client.close());
  return client;
}

test("a read does not go through a provider's frozen list again", async () => {
  let visits = 0;
  const notes = new Proxy(Object.freeze([note(1), note(2)]), {
    get(target, key) {
      if (key === "1") visits++;
      return target[key];
    },
  });
  const client = clientOf(() => notes);
  await client.read("notes://1");
  visits = 0;
  expect((await client.read("notes://2")).text).toBe("Note 2");
  expect(visits).toBe(0);
});

test("a read sees a change to a list that is not frozen", async () => {
  const notes = [note(1)];
  const client = clientOf(() => notes);
  await client.read("notes://1");
  notes[0] = note(2);
  expect((await client.read("notes://2")).text).toBe("Note 2");
  await expect(client.read("notes://1")).rejects.toThrow("Resource not found");
});
