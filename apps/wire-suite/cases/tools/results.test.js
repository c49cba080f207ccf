import { expect } from "vitest";
import { call, ERAS, request } from "../../support/calls.js";
import { expectRefusal, failureOf, resultOf, textOf } from "../../support/outcomes.js";
import { suiteWith } from "../../support/plain-suite.js";
import { ALL_VERSIONS, MODERN } from "../../support/requests.js";

const wireCase = suiteWith("tools.js");
const give = async (wire, version, value) => resultOf(await wire.send(call(version, "give", { value })));
const referenceIn = (reply) => /reference (\w+)/.exec(reply.json.error.message)[1];

for (const version of ALL_VERSIONS) {
  for (const [since, block, telltale] of [
    ["", { type: "text", text: "a\n\ndata: b\u2028" }],
    ["", { type: "image", data: "AAEC", mimeType: "image/png" }],
    ["", { type: "resource", resource: { uri: "file:///a", text: "a" } }],
    ["", { type: "resource", resource: { uri: "file:///b", blob: "AAEC", mimeType: "font/woff" } }],
    ["2025-03-26", { type: "audio", data: "AAEC", mimeType: "audio/wav" }, "audio/wav"],
    ["2025-06-18", { type: "resource_link", uri: "file:///c", name: "c" }, "file:///c"],
  ]) {
    const fits = since <= version;
    const kind = block.resource ? `embedded ${Object.keys(block.resource)[1]}` : block.type;
    wireCase(`${version}: ${kind} content is sent ${fits ? "as it is" : "as text"}`, async (wire) => {
      const { content } = await give(wire, version, { content: [block] });
      expect(content).toEqual([fits ? block : { type: "text", text: expect.stringContaining(telltale) }]);
    });
  }

  wireCase(`${version}: content has only the fields that the version has`, async (wire) => {
    const old = { type: "text", text: "a", annotations: { priority: 1 } };
    const full = { ...old, _meta: { a: 1 }, annotations: { priority: 1, lastModified: "2026-01-01T00:00:00Z" } };
    const { content } = await give(wire, version, { content: [{ ...full, stray: true }] });
    expect(content).toEqual([version >= "2025-06-18" ? full : old]);
  });

  wireCase(`${version}: output is always text, and structured where the version allows`, async (wire) => {
    for (const [tool, value, since] of [
      ["described", { text: "a" }, "2025-06-18"],
      ["count", [1, 2], MODERN],
    ]) {
      const { content, structuredContent, resultType } = resultOf(await wire.send(call(version, tool)));
      expect(JSON.parse(content[0].text)).toEqual(value);
      expect(structuredContent).toEqual(version >= since ? value : undefined);
      expect(resultType).toBe(version === MODERN ? "complete" : undefined);
    }
  });
}

wireCase("bytes are sent as Base64", async (wire) => {
  expect(resultOf(await wire.send(call(MODERN, "bytes"))).content[0].data).toBe("AP/+");
});

wireCase("an empty string is text, and nothing is no content", async (wire) => {
  expect((await give(wire, MODERN, "")).content).toEqual([{ type: "text", text: "" }]);
  expect((await give(wire, MODERN, undefined)).content).toEqual([]);
});

for (const value of [7, { text: "a" }, { content: "a" }, { content: [{ type: "image", data: "%", mimeType: "a/b" }] }])
  wireCase(`returning ${JSON.stringify(value)} is the server's fault`, async (wire) => {
    const reply = await wire.send(call(MODERN, "give", { value }));
    expectRefusal(reply, 200, { code: -32603 });
    await wire.server.printed(`${referenceIn(reply)}.*\n.*must return a string or`);
  });

for (const version of ERAS) {
  wireCase(`${version}: with arguments left out, the tool runs with its defaults`, async (wire) => {
    for (const args of [undefined, null]) expect(textOf(await wire.send(call(version, "echo", args)))).toBe("echo");
  });

  wireCase(`${version}: an unknown tool, no name, or arguments that are no object get -32602`, async (wire) => {
    for (const [params, naming] of [
      [{ name: "absent" }, "absent"],
      [{ name: "constructor" }, "constructor"],
      [{}, "name"],
      [{ name: "echo", arguments: ["a"] }, "arguments"],
      [{ name: "echo", arguments: '{"text":"a"}' }, "arguments"],
    ])
      expectRefusal(await wire.send(request(version, "tools/call", params)), 200, { code: -32602, id: 1, naming });
  });

  for (const tool of ["throw", "reject"]) {
    const fail = (wire, kind, text, options) => wire.send(call(version, tool, { kind, text }, options));

    wireCase(`${version}, ${tool}: a ToolError speaks to the model`, async (wire) => {
      expect(failureOf(await fail(wire, "tool", "No invoice 5"))).toBe("No invoice 5");
      expect(wire.server.stderr).not.toContain("No invoice 5");
    });

    wireCase(`${version}, ${tool}: a ProtocolError is sent as it is`, async (wire) => {
      const { json } = await fail(wire, "protocol", "Over quota");
      expect(json.error).toEqual({ code: 4001, message: "Over quota", data: { retry: false } });
    });

    for (const kind of ["error", "string", "object", "abort", "nothing"])
      wireCase(`${version}, ${tool}: a thrown ${kind} is a reference, which stderr has in full`, async (wire) => {
        const reply = await fail(wire, kind, "db password is hunter2");
        expectRefusal(reply, 200, { code: -32603, id: 1, naming: /^Internal error \(reference \w+\)$/ });
        expect(reply.text).not.toContain("hunter2");
        const detail = kind === "nothing" ? "undefined" : "db password is hunter2";
        await wire.server.printed(`${referenceIn(reply)} in tools/call\n.*${detail}`);
      });
  }

  wireCase(`${version}: once a stream has begun, an error is its last event`, async (wire) => {
    const failing = call(version, "reject", { kind: "error", text: "late" }, { _meta: { progressToken: 0 } });
    expect(await wire.send(failing)).toMatchObject({
      status: 200,
      messages: [{ params: { progressToken: 0 } }, { id: 1, error: { code: -32603 } }],
    });
  });
}

wireCase("stderr has the stack and the cause, and a caller's text stays text", async (wire) => {
  const text = "%s %c \u001b[2J\r\n[tripod] Error forged";
  const reply = await wire.send(call(MODERN, "throw", { kind: "error", text }));
  const [entry] = await wire.server.printed(new RegExp(`${referenceIn(reply)}.*the root cause`, "s"));
  expect(entry).toContain("%s %c \\u001b[2J\\u000d\n  [tripod] Error forged");
  expect(entry).toMatch(/at .*tools\.js/);
  expect(wire.server.stderr).not.toMatch(/^\[tripod\] Error forged/m);
});
