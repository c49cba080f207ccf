import { expect } from "vitest";
import { call, ERAS, NEWEST_HANDSHAKE, openSession, WITH_PROGRESS } from "../../support/calls.js";
import { failureOf, textOf } from "../../support/outcomes.js";
import { hold, release, replyOn, suiteWith } from "../../support/plain-suite.js";
import { MODERN } from "../../support/requests.js";

const wireCase = suiteWith("tools.js");

for (const [form, _meta] of Object.entries({ JSON: undefined, streamed: WITH_PROGRESS })) {
  for (const leave of ["destroy", "resetAndDestroy", "end"])
    wireCase(`a modern client's hang-up (${leave}) aborts ctx.signal in a ${form} reply`, async (wire) => {
      (await hold(wire, MODERN, `${form} ${leave}`, { _meta })).socket[leave]();
      await wire.server.printed(`aborted ${form} ${leave}\\.`);
      await release(wire);
      expect(textOf(await wire.send(call(MODERN, "echo")))).toBe("echo");
    });

  wireCase(`a handshake client's hang-up in a ${form} reply does not cancel`, async (wire) => {
    (await hold(wire, NEWEST_HANDSHAKE, `${form} alone`, { _meta })).close();
    (await hold(wire, NEWEST_HANDSHAKE, `${form} session`, { _meta, session: await openSession(wire) })).close();
    // Once this later hang-up has been noticed, so have those.
    (await hold(wire, MODERN, `${form} witness`)).close();
    await wire.server.printed(`aborted ${form} witness`);
    expect(wire.server.stdout).not.toMatch(new RegExp(`aborted ${form} (alone|session)`));
  });

  wireCase(`ctx.signal is not aborted after a ${form} success, even when the client then leaves`, async (wire) => {
    for (const version of ERAS)
      expect(textOf(await wire.send(call(version, "keep-signal", {}, { _meta })))).toBe("kept");
    (await hold(wire, MODERN, `after ${form}`)).close();
    await wire.server.printed(`aborted after ${form}`);
    expect(textOf(await wire.send(call(MODERN, "kept-signals")))).toBe("[false,false]");
  });
}

wireCase("a client that leaves right after sending still aborts its call", async (wire) => {
  const connection = (await wire.connect()).write(call(MODERN, "hold", { key: "hasty" }));
  connection.socket.end();
  await connection.closed();
  (await hold(wire, MODERN, "after haste")).close();
  await wire.server.printed("aborted after haste");
  const { stdout } = wire.server;
  expect(stdout.includes("aborted hasty")).toBe(stdout.includes("holding hasty"));
});

wireCase("a hang-up aborts every pipelined call that has begun", async (wire) => {
  const connection = await wire.connect();
  const keys = ["piped 1", "piped 2", "piped 3"];
  for (const key of keys) connection.write(call(MODERN, "hold", { key }));
  await wire.server.printed("holding piped 1");
  await wire.send(call(MODERN, "echo"));
  connection.close();
  for (const key of keys)
    if (wire.server.stdout.includes(`holding ${key}`)) await wire.server.printed(`aborted ${key}`);
});

for (const version of ERAS) {
  wireCase(`${version}: past timeoutMs the model is told, and ctx.signal aborts`, async (wire) => {
    expect(failureOf(await wire.send(call(version, "overrun", { text: `overrun ${version}` })))).toContain("timeoutMs");
    await wire.server.printed(`aborted overrun ${version}`);
    expect(textOf(await wire.send(call(version, "punctual")))).toBe("in time");
  });

  wireCase(`${version}: two callers who both use id 1 each get their own answer`, async (wire) => {
    const keys = [`first ${version}`, `second ${version}`];
    const connections = await Promise.all(keys.map((key) => hold(wire, version, key)));
    await release(wire);
    for (const [index, key] of keys.entries())
      expect(textOf(await replyOn(connections[index]))).toBe(`released ${key}`);
  });
}

wireCase("hang-ups leave nothing on stderr", async (wire) => {
  (await hold(wire, MODERN, "quiet")).close();
  await wire.server.printed("aborted quiet");
  // Deno warns once about its own request.signal, whatever is done with it.
  expect(wire.server.stderr.replace(/^Deno\.serve: request\.signal.*\n/, "")).toBe("");
});
