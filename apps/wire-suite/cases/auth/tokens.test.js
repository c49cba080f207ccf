import { describe, expect } from "vitest";
import {
  call,
  ERAS,
  listening,
  NEWEST_HANDSHAKE,
  notification,
  openSession,
  WITH_PROGRESS,
} from "../../support/calls.js";
import { expectAcknowledged, expectRefusal, textOf } from "../../support/outcomes.js";
import { hold, release, replyOn, suiteWith } from "../../support/plain-suite.js";
import { initialize, MODERN, modern } from "../../support/requests.js";
import {
  as,
  bearer,
  callerOf,
  expectCannotVerify,
  expectInsufficientScope,
  expectInvalidToken,
  METADATA_PARAM,
  METADATA_PATH,
  RESOURCE,
  tokenFor,
  whoami,
} from "../../support/tokens.js";

describe("a server with auth", () => {
  const wireCase = suiteWith("guarded.js");

  wireCase("the metadata needs no token, and its addresses come from auth.resource", async (wire) => {
    for (const path of [METADATA_PATH, "/.well-known/oauth-protected-resource"]) {
      const reply = await wire.send({ method: "GET", path, headers: { "x-forwarded-host": "other.test" } });
      expect(reply).toMatchObject({ status: 200, headers: { "content-type": "application/json" } });
      expect(reply.json).toEqual({
        resource: RESOURCE,
        authorization_servers: ["https://issuer.example.test"],
        scopes_supported: ["read", "write"],
        bearer_methods_supported: ["header"],
        resource_name: "wire",
      });
    }
  });

  wireCase("the metadata's path answers GET and HEAD, and serves no MCP", async (wire) => {
    expect((await wire.send({ method: "HEAD", path: METADATA_PATH })).status).toBe(200);
    expectRefusal(await wire.send({ ...call(MODERN, "echo"), path: METADATA_PATH }), 405);
    expectRefusal(await wire.send({ method: "GET", path: `${METADATA_PATH}/other` }), 404);
  });

  wireCase("rung 5: with no token, every kind of message gets a challenge with no error in it", async (wire) => {
    const headers = { "mcp-session-id": await openSession(wire, { headers: as() }) };
    for (const sent of [
      modern("server/discover"),
      initialize(),
      notification("notifications/initialized"),
      { method: "GET", headers },
      { method: "DELETE", headers },
      call(MODERN, "echo", {}, { headers: { authorization: `Basic ${tokenFor()}` } }),
      { ...call(MODERN, "echo"), path: `/mcp?access_token=${tokenFor()}` },
    ]) {
      const reply = await wire.send(sent);
      expectRefusal(reply, 401, { id: null, naming: "Authorization" });
      expect(reply.headers["www-authenticate"]).toBe(`Bearer ${METADATA_PARAM}`);
    }
  });

  for (const [name, headers, naming] of [
    ["an unknown token", bearer("unknown"), "not valid"],
    ["two tokens", { authorization: [as().authorization, as().authorization] }, "one Bearer token"],
    ["an expired token", as({ lifeMs: -1 }), "expired"],
    ["a token that expires at 0", as({ expiresAt: 0 }), "expired"],
    ["a token for another audience", as({ audience: "https://other.test/mcp" }), "auth.resource"],
    ["a token for the bare origin", as({ audience: "https://mcp.example.test" }), "audience"],
    ["a token for a longer path", as({ audience: `${RESOURCE}2` }), "audience"],
    ["a token for no audience", as({ audience: [] }), "audience"],
    ["a token with a null audience", as({ audience: null }), "audience"],
  ])
    wireCase(`rung 5: ${name} gets 401, before scopes are looked at`, async (wire) => {
      for (const version of ERAS) expectInvalidToken(await wire.send(call(version, "scoped", {}, { headers })), naming);
    });

  for (const [name, headers] of Object.entries({
    "a scheme in lower case": { authorization: `bearer  ${tokenFor()}` },
    "one audience among several": as({ audience: ["https://other.test", RESOURCE] }),
    "an audience with capitals in its host and a final slash": as({ audience: "HTTPS://MCP.example.test/team/mcp/" }),
  }))
    wireCase(`rung 5: ${name} is let in`, async (wire) => {
      expect(callerOf(await whoami(wire, headers)).subject).toBe("ann");
    });

  wireCase("a token counts for its own request, not for the connection", async (wire) => {
    const connection = await wire.connect();
    expectAcknowledged(await connection.send(notification("notifications/initialized", {}, as())));
    expectRefusal(await connection.send(call(MODERN, "echo")), 401);
    expect(textOf(await connection.send(call(MODERN, "echo", {}, { headers: as() })))).toBe("echo");
  });

  for (const verdict of [{ expiresAt: 2e12 }, { expiresAt: null }, { scopes: "read write" }, { subject: "" }])
    wireCase(`a verifier that returns ${JSON.stringify(verdict)} lets nobody in`, async (wire) => {
      expectCannotVerify(await whoami(wire, as(verdict)));
    });

  for (const fails of ["message", "cause", "field", "string"])
    wireCase(`a verifier that is down gives 503, and the token in its error's ${fails} goes nowhere`, async (wire) => {
      const token = tokenFor({ fails });
      const reply = await whoami(wire, bearer(token));
      expectCannotVerify(reply);
      await wire.server.printed(`${/reference (\w+)/.exec(reply.text)[1]}\n.*Cannot introspect`);
      expect(reply.text + wire.server.stderr).not.toContain(token);
    });

  wireCase("a token in a handler's error is not logged", async (wire) => {
    const token = tokenFor({ subject: "careless" });
    expectRefusal(await wire.send(call(MODERN, "leak", {}, { headers: bearer(token) })), 200, { code: -32603 });
    await wire.server.printed("Upstream refused Bearer ");
    expect(wire.server.stderr).not.toContain(token);
  });

  const shortLived = as({ lifeMs: 1500 });

  wireCase("open streams end when their token expires, and a call in JSON finishes", async (wire) => {
    const session = await openSession(wire, { headers: as() });
    const inJson = await hold(wire, MODERN, "json", { headers: { ...shortLived, accept: "application/json" } });
    const streamed = await hold(wire, MODERN, "streamed", { headers: shortLived, _meta: WITH_PROGRESS });
    const [listen, feed] = await Promise.all(
      ERAS.map((version) => wire.send(listening(version, { session, headers: shortLived }))),
    );
    expect(listen.messages.slice(1)).toMatchObject([
      { method: "notifications/cancelled" },
      { id: 1, error: { message: expect.stringContaining("expired") } },
    ]);
    expect(feed).toMatchObject({ status: 200, isStream: true, messages: [] });
    expect((await replyOn(streamed)).json.error.message).toContain("expired");
    await wire.server.printed("aborted streamed");
    await release(wire);
    expect(textOf(await replyOn(inJson))).toBe("released json");
  });

  wireCase("another subject cannot cancel a call or end a session, even with its id", async (wire) => {
    const session = await openSession(wire, { headers: as() });
    const running = await hold(wire, NEWEST_HANDSHAKE, "ann's", { session, headers: as() });
    const headers = { ...as({ subject: "bob" }), "mcp-session-id": session };
    expectAcknowledged(await wire.send(notification("notifications/cancelled", { requestId: 1 }, headers)));
    await wire.send({ method: "DELETE", headers });
    await release(wire);
    expect(textOf(await replyOn(running))).toBe("released ann's");
    expect(textOf(await wire.send(call(NEWEST_HANDSHAKE, "echo", {}, { session, headers: as() })))).toBe("echo");
  });
});

describe("with an onError that prints errors whole", () => {
  const wireCase = suiteWith("guarded.js", { inspectsErrors: true });

  for (const fails of ["field", "cause's field", "Request"])
    wireCase(`the token in an error's ${fails} does not reach it`, async (wire) => {
      const token = tokenFor({ fails });
      const reply = await whoami(wire, bearer(token));
      await wire.server.printed(new RegExp(`Cannot introspect.*${/reference (\w+)/.exec(reply.text)[1]}`, "s"));
      expect(wire.server.stderr).not.toContain(token);
    });
});

describe("with scopes that every request needs", () => {
  const wireCase = suiteWith("guarded.js", { auth: { scopes: ["mcp"] }, limits: { bodyTimeoutMs: 1000 } });

  wireCase("each challenge names them, so that stepping up loses none", async (wire) => {
    expect((await whoami(wire)).headers["www-authenticate"]).toBe(`Bearer scope="mcp", ${METADATA_PARAM}`);
    expectInsufficientScope(await whoami(wire, as()), "mcp");
    const headers = as({ scopes: ["mcp"] });
    expect(callerOf(await whoami(wire, headers)).scopes).toEqual(["mcp"]);
    expectInsufficientScope(await wire.send(call(MODERN, "scoped", {}, { headers })), "mcp read write");
  });

  wireCase("a verifier that never answers gives 503", async (wire) => {
    expectCannotVerify(await whoami(wire, as({ hangs: true })));
  });
});

describe("apiKeyVerifier", () => {
  const apiKeys = [
    { key: "first-key-0123456789", subject: "ci", scopes: ["write"] },
    { key: "second-key-0123456789", subject: "cron" },
  ];
  const wireCase = suiteWith("guarded.js", { apiKeys, auth: { authorizationServers: [] } });

  wireCase("each key stands for its own caller", async (wire) => {
    expect(callerOf(await whoami(wire, bearer(apiKeys[0].key)))).toEqual({ subject: "ci", scopes: ["write", "read"] });
    expect(callerOf(await whoami(wire, bearer(apiKeys[1].key)))).toEqual({ subject: "cron", scopes: [] });
  });

  wireCase("a key that is nearly right gets 401", async (wire) => {
    const [{ key }] = apiKeys;
    for (const near of [key.slice(0, -1), `${key}0`, key.toUpperCase(), "undefined"])
      expectInvalidToken(await whoami(wire, bearer(near)));
  });
});
