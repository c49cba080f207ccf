import { writeFileSync } from "node:fs";
import { createServer, testClient } from "@tripod-mcp/core";
import { openapi } from "@tripod-mcp/openapi";

const DOCUMENT = `openapi: 3.1.0
info: { title: Shop, version: "1" }
paths:
  /orders: { $ref: "orders.yaml" }
`;

export async function use() {
  writeFileSync("openapi.yaml", DOCUMENT);
  writeFileSync("orders.yaml", "get: { operationId: works, responses: { '200': { description: Orders } } }\n");
  const server = createServer({ name: "bundled", version: "1.0.0" });
  server.include(await openapi({ document: "openapi.yaml", externalRefs: true, baseUrl: "http://127.0.0.1" }));
  return (await testClient(server).list("tools"))[0].name;
}
