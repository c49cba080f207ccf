import { gzipSync } from "node:zlib";
import { expect } from "vitest";
import { call, chunk, ERAS, notification, openSession, WITH_PROGRESS, withHeaders } from "../../support/calls.js";
import { expectAcknowledged, expectRefusal, textOf } from "../../support/outcomes.js";
import { hold, release, replyOn, suiteWith } from "../../support/plain-suite.js";
import { MODERN } from "../../support/requests.js";

const wireCase = suiteWith("plain.js");
const ECHO = call(MODERN, "echo", { text: "héllo 🌍" });
const BODY = JSON.stringify(ECHO.body);
const expectServed = (reply) => expect(textOf(reply)).toBe("héllo 🌍");

wireCase("rung 4: OPTIONS gets 204", async (wire) => {
  expect(await wire.send({ method: "OPTIONS" })).toMatchObject({ status: 204, text: "" });
});

for (const method of ["GET", "DELETE", "PUT", "PATCH"])
  wireCase(`rung 6: ${method} with no session gets 405 and Allow`, async (wire) => {
    const reply = await wire.send({ method, headers: { accept: "text/event-stream" } });
    expectRefusal(reply, 405, { id: null, naming: "POST" });
    expect(reply.headers.allow).toBe("POST");
  });

wireCase("rung 6: HEAD gets 405 with no body, and the connection stays in step", async (wire) => {
  const connection = await wire.connect();
  expect(await connection.send({ method: "HEAD" })).toMatchObject({ status: 405, headers: { allow: "POST" } });
  expectServed(await connection.send(ECHO));
});

wireCase("rung 6: a session allows GET and DELETE alone, and not under 2026-07-28", async (wire) => {
  const headers = { "mcp-session-id": await openSession(wire) };
  expect(await wire.send({ method: "PUT", headers })).toMatchObject({
    status: 405,
    headers: { allow: "GET, POST, DELETE" },
  });
  for (const method of ["GET", "DELETE"])
    expectRefusal(await wire.send(withHeaders({ method, headers }, { "mcp-protocol-version": MODERN })), 405);
});

wireCase("GET and DELETE skip the rungs that judge a body", async (wire) => {
  const headers = { "mcp-session-id": await openSession(wire), "content-type": "text/plain" };
  expect(await wire.open({ method: "GET", headers })).toMatchObject({ status: 200, isStream: true });
  expect((await wire.send({ method: "DELETE", headers, body: "not JSON" })).status).toBe(200);
});

for (const type of ["Application/JSON; charset=UTF-8", "application/json;charset=utf-8", 'application/json ; a="b,c"'])
  wireCase(`rung 7: ${type} is JSON`, async (wire) => {
    expectServed(await wire.send(withHeaders(ECHO, { "content-type": type })));
  });

for (const type of [
  undefined,
  "",
  "text/plain; application/json",
  "application/json-seq",
  "application/x-www-form-urlencoded",
  ["application/json", "text/plain"],
])
  wireCase(`rung 7: the Content-Type ${JSON.stringify(type)} gets 415`, async (wire) => {
    const reply = await wire.send(withHeaders(ECHO, { "content-type": type }));
    expectRefusal(reply, 415, { id: null, naming: "application/json" });
  });

for (const [name, body] of Object.entries({
  "no body": undefined,
  "an empty body": "",
  "white space": " \n",
  "two messages": `${BODY}\n${BODY}`,
  "Latin-1": Buffer.from('{"jsonrpc":"2.0","id":1,"method":"é"}', "latin1"),
  "UTF-16": Buffer.from(`\ufeff${BODY}`, "utf16le"),
  "an encoded surrogate": Buffer.from([0x22, 0xed, 0xa0, 0x80, 0x22]),
}))
  wireCase(`rung 9: ${name} is a parse error`, async (wire) => {
    expectRefusal(await wire.send({ ...ECHO, body }), 400, { code: -32700, id: null });
  });

wireCase("rung 9: a compressed body is told why it cannot be parsed", async (wire) => {
  const reply = await wire.send({ ...withHeaders(ECHO, { "content-encoding": "gzip" }), body: gzipSync(BODY) });
  expectRefusal(reply, 400, { code: -32700, naming: "gzip" });
});

wireCase("rung 9: a byte-order mark is fine", async (wire) => {
  expectServed(await wire.send({ ...ECHO, body: `\ufeff${BODY}` }));
});

// A runtime may decode a long body by other means than a short one.
const LONG_BODY = BODY + " ".repeat(20_000);

wireCase("rung 9: a long body is read as a short one is", async (wire) => {
  for (const body of [LONG_BODY, `\ufeff${LONG_BODY}`]) expectServed(await wire.send({ ...ECHO, body }));
  expect(textOf(await wire.send({ ...ECHO, body: LONG_BODY.replace("🌍", "\ufffd") }))).toBe("héllo \ufffd");
  const [before, after] = LONG_BODY.split("🌍").map((text) => Buffer.from(text));
  const cutShort = Buffer.concat([before, Buffer.from("🌍").subarray(0, 3), after]);
  for (const body of [cutShort, Buffer.from(`\ufeff${LONG_BODY}`, "utf16le")])
    expectRefusal(await wire.send({ ...ECHO, body }), 400, { code: -32700, id: null });
});

for (const accept of [undefined, "*/*", "application/json", "application/*", "text/html, APPLICATION/JSON;q=0.1"])
  wireCase(`rung 15: Accept ${accept} gets JSON`, async (wire) => {
    const reply = await wire.send(withHeaders(ECHO, { accept }));
    expectServed(reply);
    expect(reply.headers["content-type"]).toBe("application/json");
  });

for (const accept of ["text/event-stream", "text/*", "*/*, application/json;q=0"])
  wireCase(`rung 15: Accept ${accept} gets a stream`, async (wire) => {
    const reply = await wire.send(withHeaders(ECHO, { accept }));
    expectServed(reply);
    expect(reply.isStream).toBe(true);
  });

for (const accept of ["text/html", "*/*;q=0", "application/jsonl", "application/json;q=0.0, text/event-stream;q=0"])
  wireCase(`rung 15: Accept ${accept} gets 406`, async (wire) => {
    expectRefusal(await wire.send(withHeaders(ECHO, { accept })), 406, { id: 1, naming: "Accept" });
  });

for (const version of ERAS)
  wireCase(`${version}: progress makes a stream, unless the client admits only JSON`, async (wire) => {
    const start = (accept) =>
      hold(wire, version, `${version} ${accept}`, { _meta: WITH_PROGRESS, headers: { accept } });
    const connections = [await start("application/json"), await start(undefined)];
    await release(wire);
    const [json, stream] = [await replyOn(connections[0]), await replyOn(connections[1])];
    expect(json).toMatchObject({ isStream: false, messages: [{ id: 1 }] });
    expect(stream).toMatchObject({ isStream: true, messages: [{ method: "notifications/progress" }, { id: 1 }] });
  });

wireCase("a chunked body may be split inside a character", async (wire) => {
  const bytes = [...Buffer.from(BODY)].map((byte) => Buffer.from([0x31, 13, 10, byte, 13, 10]));
  const body = Buffer.concat([...bytes, Buffer.from(chunk(""))]);
  expectServed(await wire.send({ ...withHeaders(ECHO, { "transfer-encoding": "chunked" }), body }));
});

wireCase("Expect: 100-continue is told to go on", async (wire) => {
  const connection = await wire.connect();
  const headers = { expect: "100-continue", "content-length": Buffer.byteLength(BODY) };
  connection.write({ ...withHeaders(ECHO, headers), body: "" });
  expect((await connection.response({ interim: true })).status).toBe(100);
  connection.socket.write(BODY);
  expectServed(await replyOn(connection));
});

wireCase("an offer to upgrade to HTTP/2 is passed over, where the runtime lets it through", async (wire) => {
  const offer = { connection: "Upgrade, HTTP2-Settings", upgrade: "h2c", "http2-settings": "AAMAAABkAAQAAP__" };
  const reply = await wire.send(withHeaders(ECHO, offer), { compared: false });
  // Deno.serve refuses it before any handler runs.
  if (wire.runtime !== "deno" || reply.text !== "") expectServed(reply);
});

wireCase("an HTTP/1.0 client, as nginx is by default, gets JSON and streams", async (wire) => {
  for (const accept of ["application/json", "text/event-stream"])
    expectServed(await wire.send({ ...withHeaders(ECHO, { accept }), protocol: "HTTP/1.0" }));
});

wireCase("a body with both a length and chunks is not served past the limit", async (wire) => {
  const framing = { "transfer-encoding": "chunked", "content-length": 1 };
  const body = chunk(BODY.padEnd(9 * 1024 * 1024)) + chunk("");
  const connection = await wire.connect({ compared: false });
  const { status } = await connection.send({ ...withHeaders(ECHO, framing), body }).catch(() => ({ status: "closed" }));
  expect([400, 413, "closed"]).toContain(status);
});

wireCase("after a refusal that left the body unread, the connection serves on or says that it closes", async (wire) => {
  const connection = await wire.connect({ compared: false });
  const reply = await connection.send({
    ...withHeaders(ECHO, { "content-type": "text/plain" }),
    body: BODY.padEnd(9000),
  });
  expectRefusal(reply, 415);
  if (reply.headers.connection !== "close") expectServed(await connection.send(ECHO));
});

wireCase("pipelined messages are answered in order, through a 202 and refusals", async (wire) => {
  const connection = await wire.connect();
  const picky = withHeaders(ECHO, { accept: "text/html" });
  for (const each of [notification("notifications/initialized"), picky, { ...ECHO, body: "{" }, ECHO])
    connection.write(each);
  expectAcknowledged(await replyOn(connection));
  expectRefusal(await replyOn(connection), 406);
  expectRefusal(await replyOn(connection), 400);
  expectServed(await replyOn(connection));
});

for (const [name, headers, body] of [
  ["a body that ends early", { "content-length": 1000 }, BODY],
  ["a chunked body that ends early", { "transfer-encoding": "chunked" }, chunk(BODY)],
  ["a broken chunk", { "transfer-encoding": "chunked" }, `${chunk(BODY)}zz\r\n`],
])
  wireCase(`${name} is not served, and the server goes on quietly`, async (wire) => {
    const connection = await wire.connect({ compared: false });
    connection.write({ ...withHeaders(ECHO, headers), body }).socket.end();
    const status = await connection.response().then(
      (reply) => reply.status,
      () => "closed",
    );
    expect([400, "closed"]).toContain(status);
    expectServed(await wire.send(ECHO));
    expect(wire.server.stderr).not.toContain("[tripod] Error");
  });

wireCase("bytes that are not HTTP cost only their own connection", async (wire) => {
  const connection = await wire.connect();
  connection.socket.end(Buffer.from("\x16\x03\x01\x02\x00\x01\r\n\r\n", "latin1"));
  await connection.closed();
  expectServed(await wire.send(ECHO));
});
