import { HTTP_RUNTIMES } from "@tripod-mcp/harness";
import { UnsecuredJWT } from "jose";
import { beforeAll, describe, expect, vi } from "vitest";
import { loopbackIssuer, newKey, secondsFromNow } from "../../support/issuer.js";
import { suiteWith } from "../../support/plain-suite.js";
import { bearer, callerOf, expectCannotVerify, expectInvalidToken, RESOURCE, whoami } from "../../support/tokens.js";

const [ec, rsa, edwards, next] = await Promise.all([
  newKey("ec"),
  newKey("rsa", "RS256"),
  newKey("edwards", "EdDSA"),
  newKey("next"),
]);
const present = async (wire, token, options) => whoami(wire, bearer(await token), options);

/** The verifier rests for a moment between fetches. */
const eventually = (wire, token, check) =>
  vi.waitFor(async () => check(await present(wire, token, { compared: false })), { timeout: 20_000, interval: 200 });
const expectAnn = (reply) => expect(callerOf(reply).subject).toBe("ann");

describe("with a list as subjectClaim", () => {
  const issuer = loopbackIssuer([ec]);
  const wireCase = suiteWith("guarded.js", () => ({ jwt: { issuer: issuer.url, subjectClaim: ["sub", "client_id"] } }));

  wireCase("a token with no sub stands for its client", async (wire) => {
    const reply = await present(wire, issuer.sign(ec, { sub: undefined, client_id: "job" }));
    expect(callerOf(reply)).toEqual({ subject: "job", scopes: [] });
  });
});

describe("with keys found through the issuer's metadata", () => {
  const issuer = loopbackIssuer([ec, rsa, edwards]);
  const wireCase = suiteWith("guarded.js", () => ({ jwt: { issuer: issuer.url } }));

  for (const key of [ec, rsa, edwards])
    wireCase(`a token signed with ${key.alg} is let in`, async (wire) => {
      expectAnn(await present(wire, issuer.sign(key)));
    });

  for (const [claims, caller] of [
    [{ scope: "read  other" }, { subject: "ann", scopes: ["read", "other"] }],
    [{ scp: ["read"] }, { subject: "ann", scopes: ["read"] }],
    [{ aud: ["https://other.test", RESOURCE] }, { subject: "ann", scopes: [] }],
  ])
    wireCase(`the claims ${JSON.stringify(claims)} give their caller`, async (wire) => {
      expect(callerOf(await present(wire, issuer.sign(ec, claims)))).toEqual(caller);
    });

  wireCase("each server fetches the keys once", async (wire) => {
    for (const key of [ec, rsa]) expectAnn(await present(wire, issuer.sign(key)));
    expect(issuer.fetches).toBeLessThanOrEqual(HTTP_RUNTIMES.length);
  });

  const claims = () => ({ iss: issuer.url, aud: RESOURCE, sub: "ann", exp: secondsFromNow(3600) });
  const publicKeyAsSecret = { kid: "rsa", alg: "HS256", privateKey: Buffer.from(JSON.stringify(rsa.jwk)) };

  for (const [name, make] of Object.entries({
    "another issuer": () => issuer.sign(ec, { iss: `${issuer.url}2` }),
    "another audience": () => issuer.sign(ec, { aud: "https://other.test/mcp" }),
    "no audience": () => issuer.sign(ec, { aud: undefined }),
    "no subject": () => issuer.sign(ec, { sub: undefined }),
    "a client and no subject": () => issuer.sign(ec, { sub: undefined, client_id: "job" }),
    "no expiry": () => issuer.sign(ec, { exp: undefined }),
    "an expiry a second ago": () => issuer.sign(ec, { exp: secondsFromNow(-1) }),
    "a start in the future": () => issuer.sign(ec, { nbf: secondsFromNow(600) }),
    "the algorithm none": () => new UnsecuredJWT(claims()).encode(),
    "a shared-secret algorithm": () => issuer.sign(publicKeyAsSecret),
    "an unknown key": () => issuer.sign(next),
    "another key's signature": () => issuer.sign({ ...next, kid: "ec" }),
    "a key of another type": () => issuer.sign({ ...ec, kid: "rsa" }),
    "no JWT in it": () => "a.b.c",
  }))
    wireCase(`a token with ${name} gets 401`, async (wire) => {
      expectInvalidToken(await present(wire, make()));
    });

  describe("after a rotation", () => {
    beforeAll(() => {
      issuer.keys = [next, rsa];
    });

    wireCase("the new key is picked up, and the old one dropped", async (wire) => {
      await eventually(wire, issuer.sign(next), expectAnn);
      expectInvalidToken(await present(wire, issuer.sign(ec)));
    });
  });

  describe("when the JWKS goes down", () => {
    beforeAll(() => {
      issuer.fault = (response) => response.writeHead(500).end();
    });

    wireCase("cached keys go on working, and an unknown key gives 503", async (wire) => {
      await eventually(wire, issuer.sign(ec), expectCannotVerify);
      expectAnn(await present(wire, issuer.sign(next)));
    });
  });
});

describe("with a jwksUri, an audience and one algorithm", () => {
  const issuer = loopbackIssuer([ec, rsa, next]);
  const wireCase = suiteWith("guarded.js", () => ({
    jwt: { issuer: "acme", jwksUri: `${issuer.url}/keys`, audience: "api://wire", algorithms: ["ES256"] },
  }));
  const sign = (key, claims) => issuer.sign(key, { iss: "acme", aud: "api://wire", ...claims });

  for (const [name, fault] of Object.entries({
    "a web page": (response) => response.end("<html>"),
    "no key set": (response) => response.end("{}"),
    "a dropped connection": (response) => response.destroy(),
  }))
    describe(`while the JWKS answers with ${name}`, () => {
      beforeAll(() => {
        issuer.fault = fault;
        return () => Object.assign(issuer, { fault: undefined });
      });

      wireCase("a good token gets 503, and is not logged", async (wire) => {
        const token = await sign(ec);
        const reply = await present(wire, token);
        expectCannotVerify(reply);
        await wire.server.printed(`${/reference (\w+)/.exec(reply.text)[1]}\n.*signing keys of acme`);
        expect(wire.server.stderr).not.toContain(token);
      });
    });

  wireCase("once the JWKS is back, good tokens are let in", async (wire) => {
    await eventually(wire, sign(ec), expectAnn);
  });

  wireCase("a token with no key id is tried against each key", async (wire) => {
    expectAnn(await present(wire, sign({ ...next, kid: undefined })));
  });

  wireCase("another algorithm or audience gets 401", async (wire) => {
    for (const token of [sign(rsa), sign(ec, { aud: RESOURCE })]) expectInvalidToken(await present(wire, token));
  });
});
