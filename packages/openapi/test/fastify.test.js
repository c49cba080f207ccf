import swagger from "@fastify/swagger";
import Fastify from "fastify";
import { expect, onTestFinished, test } from "vitest";
import { clientOf } from "./api.js";

const string = { type: "string" };
const NOTE = {
  title: "a&b = ü",
  due: "2027-01-02T09:00:00Z",
  owner: null,
  tags: ["x,y", ""],
  parent: { title: "p", parent: { title: "q" } },
};

test.each(["openapi", "swagger"])("what Fastify's GET gives can be PUT back, by its %s document", async (dialect) => {
  const app = Fastify();
  onTestFinished(() => app.close());
  await app.register(swagger, { [dialect]: { info: { title: "Notes", version: "1" } } });
  app.addSchema({
    $id: "Note",
    type: "object",
    required: ["title"],
    properties: {
      revision: { type: "integer", readOnly: true },
      title: string,
      due: { ...string, format: "date-time" },
      owner: { ...string, nullable: true },
      tags: { type: "array", items: string },
      parent: { $ref: "Note#" },
    },
  });
  const params = { type: "object", properties: { tenant: string, id: string } };
  const querystring = { type: "object", properties: { notify: { type: "boolean" } } };
  const received = [];
  app.get("/:tenant/notes/:id", { schema: { operationId: "get", params } }, () => ({ ...NOTE, revision: 3 }));
  app.put(
    "/:tenant/notes/:id",
    { schema: { operationId: "put", params, querystring, body: { $ref: "Note#" } } },
    (request) => {
      received.push({ ...request.params, ...request.query, body: request.body });
      return {};
    },
  );
  app.get("/openapi.json", { schema: { hide: true } }, () => app.swagger());
  const url = await app.listen({ port: 0, host: "127.0.0.1" });

  const { call, log } = await clientOf({ document: `${url}/openapi.json`, bind: { tenant: () => "acme" } });
  const { structuredContent } = await call("get", { id: "a/b" });
  expect((await call("put", { id: "a/b", notify: false, ...structuredContent })).isError).toBeUndefined();
  expect([received, log]).toEqual([[{ tenant: "acme", id: "a/b", notify: false, body: { ...NOTE, revision: 3 } }], []]);
});
