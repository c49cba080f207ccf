import { expect } from "vitest";
import { call, ERAS, request } from "../../support/calls.js";
import { hooksSuite, seenDuring } from "../../support/hooks-suite.js";
import { expectRefusal, failureOf, resultOf, textOf } from "../../support/outcomes.js";
import { initialize, MODERN, modern } from "../../support/requests.js";

const wireCase = hooksSuite();
const around = (method, ...inside) => [
  `context ${method}`,
  "outer in",
  "inner in",
  ...inside,
  "inner out",
  "outer out",
];

for (const version of ERAS) {
  const mark = (wire, headers) => wire.send(call(version, "mark", {}, { headers }));

  wireCase(`${version}: context runs once, then middleware, the first added outermost`, async (wire) => {
    const seen = await seenDuring(wire, async () => expect(textOf(await mark(wire))).toBe("marked"));
    expect(seen).toEqual(around("tools/call", "handler"));
  });

  wireCase(`${version}: a handler gets the context and the facts of its request`, async (wire) => {
    const headers = { "x-tenant": "acme", "x-tag": ["a", "b"] };
    expect(JSON.parse(textOf(await wire.send(call(version, "whoami", {}, { id: "x", headers }))))).toEqual({
      context: { tenant: "acme" },
      id: "x",
      protocolVersion: version,
      transport: "http",
      remoteAddress: "127.0.0.1",
      tags: "a, b",
    });
  });

  wireCase(`${version}: middleware can answer in the handler's place`, async (wire) => {
    const seen = await seenDuring(wire, async () =>
      expect(textOf(await mark(wire, { "x-outer": "short-cut" }))).toBe("cached"),
    );
    expect(seen).toEqual(["context tools/call", "outer in"]);
  });

  wireCase(`${version}: middleware can change a list, for that request alone`, async (wire) => {
    const list = async (headers) => resultOf(await wire.send(request(version, "tools/list", {}, { headers })));
    const stamped = await list({ "x-outer": "stamp", "x-tenant": "acme" });
    const plain = await list();
    expect(stamped).toEqual({ ...plain, _meta: { ...plain._meta, "example.test/tenant": "acme" } });
    expect(JSON.stringify(plain)).not.toContain("acme");
  });

  wireCase(`${version}: middleware can catch what is thrown inside it`, async (wire) => {
    expect(textOf(await mark(wire, { "x-outer": "rescue", "x-inner": "crash" }))).toBe("secret of inner");
  });

  wireCase(`${version}: middleware that neither answers nor goes on is the server's fault`, async (wire) => {
    expectRefusal(await mark(wire, { "x-outer": "forget" }), 200, { code: -32603 });
    await wire.server.printed("Middleware must call next");
  });

  for (const place of ["context", "outer", "inner"])
    wireCase(`${version}: what ${place} throws stops the call, and is judged as a handler's error`, async (wire) => {
      const throwing = (how) => mark(wire, { [`x-${place}`]: how });
      const seen = await seenDuring(wire, async () => {
        expect(failureOf(await throwing("tool-error"))).toBe(`refused by ${place}`);
        expectRefusal(await throwing("protocol-error"), 200, { code: 4001, naming: `refused by ${place}` });
        const crashed = await throwing("crash");
        expectRefusal(crashed, 200, { code: -32603, naming: /^Internal error \(reference \w+\)$/ });
        await wire.server.printed(`onError ${/(\w+)\)/.exec(crashed.text)[1]} tools/call secret of ${place}`);
      });
      expect(seen).not.toContain("handler");
    });
}

for (const opening of [initialize(), modern("server/discover")])
  wireCase(`${opening.body.method} passes through the hooks too`, async (wire) => {
    expect(await seenDuring(wire, () => wire.send(opening))).toEqual(around(opening.body.method));
  });

wireCase("an initialize that middleware refuses gets no session", async (wire) => {
  const reply = await wire.send(initialize(undefined, {}, { "x-outer": "protocol-error" }));
  expectRefusal(reply, 200, { code: 4001 });
  expect(reply.headers).not.toHaveProperty("mcp-session-id");
});

wireCase("what the ladder refuses reaches no middleware", async (wire) => {
  const seen = await seenDuring(wire, async () => {
    expectRefusal(await wire.send(modern("nothing/here")), 404);
    expectRefusal(await wire.send(call(MODERN, "locate", { region: "eu" })), 400);
  });
  expect(seen).not.toContain("outer in");
});

wireCase("a missing capability is 400 through middleware too", async (wire) => {
  expectRefusal(await wire.send(call(MODERN, "ask")), 400, { code: -32021 });
});

wireCase("an onError that throws loses neither error", async (wire) => {
  expectRefusal(await wire.send(call(MODERN, "mark", {}, { headers: { "x-inner": "crash" } })), 200, { code: -32603 });
  await wire.server.printed(/the logger is down.*secret of inner/s);
});
