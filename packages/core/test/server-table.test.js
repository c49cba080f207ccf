import { expect, onTestFinished, test } from "vitest";
import { memoryBackplane, TableFullError, testClient, toFetchHandler } from "../dist/index.js";
import { makeServer } from "./support.js";

const ttlMs = 60_000;

test("replicas share a table, also while they serve nothing, and it is apart from core's own", async () => {
  const backplane = memoryBackplane();
  const [first, second] = [makeServer({ backplane }), makeServer({ backplane })];
  const counts = first.table("tasks");
  first.tool("add", { task: true }, async () =>
    String(await counts.update("n", (count = 0) => ({ data: count + 1, ttlMs }))),
  );
  await second.table("tasks").put("n", { data: 41, ttlMs });
  expect((await testClient(first).call("add", {}, { task: true })).text).toBe("42");
  expect(await second.table("tasks").list()).toMatchObject([{ key: "n", data: 42 }]);
  expect(await second.table("other").get("n")).toBeUndefined();
});

test("clients see no extension", async () => {
  const server = makeServer();
  server.table("drafts");
  expect((await testClient(server).request("server/discover")).capabilities.extensions).toBeUndefined();
});

test("a full table refuses a new record, and keeps those that it has", async () => {
  const drafts = makeServer().table("drafts", { maxRecords: 1 });
  expect(await drafts.putNew("a", { data: 1, ttlMs })).toBe(true);
  await expect(drafts.put("b", { data: 2, ttlMs })).rejects.toBeInstanceOf(TableFullError);
  expect(await drafts.get("a")).toBe(1);
  await drafts.delete("a");
  await drafts.put("b", { data: 2, ttlMs });
});

test("a serverless host with no backplane refuses to keep a record for one instance alone", async () => {
  const server = makeServer();
  const handler = toFetchHandler(server, { serverless: true });
  onTestFinished(() => handler.close());
  await expect(server.table("drafts").get("a")).rejects.toThrow("Give createServer a backplane");
});

test("mistakes say what to do", async () => {
  const server = makeServer();
  expect(() => server.table()).toThrow("takes a name");
  expect(() => server.table("drafts", { max: 1 })).toThrow("Use maxRecords");
  for (const write of [{ title: "Q3" }, { data: 1, ttlMs: Infinity }])
    await expect(server.table("drafts").put("a", write)).rejects.toThrow("{ data, ttlMs }");
});
