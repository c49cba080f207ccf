import { once } from "node:events";
import { createServer as createHttpServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { createServer, testClient } from "@tripod-mcp/core";
import { file, files } from "@tripod-mcp/ext-files";
import { expect, onTestFinished, test } from "vitest";
import { openapi } from "../dist/index.js";

const BINARY = { type: "string", format: "binary" };
const BYTES = Uint8Array.of(0, 255, 13, 10);

const posting = (operationId, type, schema) => ({
  post: { operationId, requestBody: { required: true, content: { [type]: { schema } } }, responses: {} },
});

test("with the file option, an operation's files are uploaded, and checked before the API is called", async () => {
  const received = [];
  const api = createHttpServer(async (request, response) => {
    received.push(new Response(await buffer(request), { headers: request.headers }));
    response.writeHead(204).end();
  });
  await once(api.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => api.close().closeAllConnections());
  const form = { type: "object", properties: { scans: { type: "array", items: BINARY }, note: { type: "string" } } };
  const paths = {
    "/form": posting("form", "multipart/form-data", form),
    "/raw": posting("raw", "application/octet-stream", BINARY),
  };
  const server = createServer({ name: "api", version: "1.0.0" });
  server.extend(files());
  server.include(
    await openapi({
      document: { openapi: "3.0.3", info: { title: "API", version: "1" }, paths },
      baseUrl: `http://127.0.0.1:${api.address().port}`,
      file: file({ maxSize: 4 }),
    }),
  );
  const client = testClient(server);
  const scan = new File([BYTES], "scan.png", { type: "image/png" });

  await client.call("form", { scans: [scan], note: "taxi" });
  const sent = (await received[0].formData()).get("scans");
  expect([sent.name, sent.type, await sent.bytes()]).toEqual(["scan.png", "image/png", BYTES]);
  await client.call("raw", { body: scan });
  expect(await received[1].bytes()).toEqual(BYTES);
  await expect(client.call("raw", { body: new Blob(["12345"]) })).rejects.toThrow("larger than the limit");
  expect(received).toHaveLength(2);
});
