// Each token has the claims that its provider documents, with values of our own. The options are those of the manual.
import { describe, expect, test } from "vitest";
import { apiKeyVerifier, identityOf, jwtVerifier } from "../dist/index.js";
import { guarded, newKey, RESOURCE, secondsFromNow, startIssuer } from "./issuer.js";

const key = await newKey("main", "RS256");
const NOT_ACCESS = "not a bearer access token";

describe("Entra", () => {
  const [HOME, PARTNER, STRANGER] = [1, 2, 3].map((n) => `aaaaaaaa-0000-0000-0000-00000000000${n}`);
  const API = "bbbbbbbb-0000-0000-0000-000000000001";
  const common = { aud: API, sub: "pairwise", oid: "object", ver: "2.0", aio: "opaque", nbf: secondsFromNow(0) };
  const sign = (issuer, tid, claims, signer = key) =>
    signer.sign({ ...common, iss: `${issuer.origin}/${tid}/v2.0`, tid, ...claims }, { typ: "JWT" });
  const delegated = { azp: "editor", azpacr: "0", scp: "notes.read" };

  async function oneTenant() {
    const issuer = await startIssuer([key], `/${HOME}/v2.0`);
    const verify = jwtVerifier({ issuer: issuer.url, audience: API, scopeClaims: ["scp", "roles"] });
    const implies = { "Notes.Admin": ["notes.write"] };
    return { issuer, ...guarded({ verify, scopePrefix: `${RESOURCE}/`, implies }) };
  }

  test("scopes are short in tokens, and qualified in the metadata and in challenges", async () => {
    const { issuer, call, whoami, metadata } = await oneTenant();
    const token = await sign(issuer, HOME, { ...delegated, roles: ["Reader"] });
    expect(await whoami(token)).toMatchObject({ scopes: ["notes.read", "Reader"], clientId: "editor" });
    expect((await (await metadata()).json()).scopes_supported).toEqual([`${RESOURCE}/notes.write`]);
    // A client cannot ask for a role, so the challenge leaves that out.
    expect((await call(token, "write")).challenge).toContain(`scope="${RESOURCE}/notes.write ${RESOURCE}/notes.read"`);
  });

  test("an application's roles count as scopes", async () => {
    const { issuer, call } = await oneTenant();
    const token = await sign(issuer, HOME, { azp: "daemon", azpacr: "1", idtyp: "app", roles: ["Notes.Admin"] });
    expect((await call(token, "write")).status).toBe(200);
  });

  test.for([{ nonce: "n" }, {}])("an ID token for the same application is refused: %j", async (claims) => {
    const { issuer, whoami } = await oneTenant();
    expect(await whoami(await sign(issuer, HOME, { roles: ["Notes.Admin"], ...claims }))).toContain(NOT_ACCESS);
  });

  test("version 1 has another issuer, the API's URI as its audience, and appid", async () => {
    const issuer = await startIssuer([key]);
    const iss = `https://sts.example.com/${HOME}/`;
    const { whoami } = guarded({ verify: jwtVerifier({ issuer: iss, jwksUri: `${issuer.origin}/keys` }) });
    const token = await sign(issuer, HOME, { iss, aud: RESOURCE, ver: "1.0", appid: "old", scp: "notes.read" });
    expect(await whoami(token)).toMatchObject({ clientId: "old", scopes: ["notes.read"] });
  });

  test.for([
    ["{tenantid}", [HOME, PARTNER.toUpperCase()]],
    ["common", async (id) => id !== STRANGER],
    ["organizations", [HOME, PARTNER]],
  ])("the issuer %s lets in only its tenants, as callers of their own", async ([name, tenants]) => {
    const issuer = await startIssuer([key], "/common/v2.0", "/{tenantid}/v2.0");
    const { whoami } = guarded({
      verify: jwtVerifier({ issuer: `${issuer.origin}/${name}/v2.0`, audience: API, tenants }),
    });
    for (const tid of [HOME, PARTNER])
      expect((await whoami(await sign(issuer, tid, delegated))).issuer).toBe(`${issuer.origin}/${tid}/v2.0`);
    expect(await whoami(await sign(issuer, STRANGER, delegated))).toContain("(tenants of jwtVerifier)");
    for (const claims of [{ tid: HOME }, { iss: issuer.url, tid: undefined }])
      expect(await whoami(await sign(issuer, STRANGER, { ...delegated, ...claims }))).toContain("issuer is");
  });

  test("a key that names one tenant signs for no other", async () => {
    const issuer = await startIssuer([], "/common/v2.0", "/{tenantid}/v2.0");
    const own = await newKey("own", "ES256", { issuer: `${issuer.origin}/${PARTNER}/v2.0` });
    const shared = await newKey("shared", "ES256", { issuer: issuer.url });
    issuer.keys = [own, shared];
    const { call } = guarded({ verify: jwtVerifier({ issuer: issuer.url, audience: API, tenants: [HOME, PARTNER] }) });
    const status = async (tid, signer) => (await call(await sign(issuer, tid, delegated, signer))).status;
    expect([await status(PARTNER, own), await status(HOME, shared), await status(HOME, own)]).toEqual([200, 200, 401]);
  });

  test("a multi-tenant issuer with no tenants fails at start-up, and so do tenants with no such issuer", () => {
    for (const name of ["common", "{tenantid}"])
      expect(() => jwtVerifier({ issuer: `https://login.example.com/${name}/v2.0` })).toThrow("tenant ids to let in");
    expect(() => jwtVerifier({ issuer: "https://login.example.com", tenants: [HOME] })).toThrow("{tenantid}");
  });
});

test("Cognito: a token with no audience passes for a listed client alone, and an ID token never", async () => {
  const issuer = await startIssuer([key], "/eu-west-1_pool");
  const verify = jwtVerifier({ issuer: issuer.url, clientIds: ["listed"], scopeClaims: ["scope", "cognito:groups"] });
  const { whoami } = guarded({ verify, scopePrefix: `${RESOURCE}/` });
  const user = { iss: issuer.url, sub: "ann", "cognito:groups": ["staff"], origin_jti: "o", auth_time: 1 };
  const access = {
    ...user,
    version: 2,
    client_id: "listed",
    token_use: "access",
    scope: `openid ${RESOURCE}/notes.write`,
  };
  const ask = async (claims) => whoami(await key.sign(claims));
  expect(await ask(access)).toMatchObject({ clientId: "listed", scopes: ["openid", "notes.write", "staff"] });
  expect(await ask({ ...access, client_id: "other" })).toContain("(clientIds of jwtVerifier)");
  expect(await ask({ ...access, client_id: "other", aud: RESOURCE })).toMatchObject({ clientId: "other" });
  expect(await ask({ ...access, aud: "https://other.example.com" })).toContain("audience is");
  expect(await ask({ ...user, aud: RESOURCE, token_use: "id", "cognito:username": "ann" })).toContain("an ID token");
});

test("Keycloak: the claim typ tells its tokens apart, and roles lie on a path", async () => {
  const issuer = await startIssuer([key], "/realms/acme");
  const { whoami } = guarded({
    verify: jwtVerifier({ issuer: issuer.url, scopeClaims: ["scope", "realm_access.roles"] }),
  });
  const access = { iss: issuer.url, sub: "ann", aud: [RESOURCE, "account"], typ: "Bearer", azp: "editor", sid: "s" };
  const granted = { scope: "profile notes.write", realm_access: { roles: ["not an admin"] } };
  const ask = async (claims) => whoami(await key.sign({ ...access, ...granted, ...claims }, { typ: "JWT" }));
  // Releases before 25 put the nonce in access tokens too.
  expect((await ask({ nonce: "n" })).scopes).toEqual(["profile", "notes.write", "not an admin"]);
  expect(await ask({ aud: "account" })).toContain(`audience is "account", not ${RESOURCE}`);
  for (const typ of ["ID", "Refresh", "Logout", "DPoP"]) expect(await ask({ typ })).toContain(NOT_ACCESS);
});

test("Auth0: both profiles pass, permissions count as scopes, and the issuer ends in a slash", async () => {
  const issuer = await startIssuer([key], "/");
  const { whoami } = guarded({ verify: jwtVerifier({ issuer: issuer.url, scopeClaims: ["scope", "permissions"] }) });
  const user = { iss: issuer.url, sub: "auth0|1", aud: [RESOURCE, `${issuer.url}userinfo`] };
  const access = { ...user, scope: "openid", permissions: ["notes.write"] };
  const caller = { subject: "auth0|1", clientId: "editor", scopes: ["openid", "notes.write"] };
  expect(await whoami(await key.sign({ ...access, azp: "editor" }, { typ: "JWT" }))).toMatchObject(caller);
  expect(await whoami(await key.sign({ ...access, client_id: "editor" }, { typ: "at+jwt" }))).toMatchObject(caller);
  expect(await whoami(await key.sign({ ...user, nonce: "n", sid: "s" }, { typ: "JWT" }))).toContain(NOT_ACCESS);
  expect(await whoami("eyJhbGciOiJkaXIifQ..iv.opaque.tag")).toContain("not a signed JWT");
});

test("Okta: scopes are a list, and the client is cid", async () => {
  const issuer = await startIssuer([key], "/oauth2/default");
  const { whoami } = guarded({ verify: jwtVerifier({ issuer: issuer.url, audience: "api://default" }) });
  const user = { ver: 1, iss: issuer.url, aud: "api://default", sub: "ann@example.com", auth_time: 1 };
  const access = await key.sign({ ...user, jti: "AT.1", cid: "editor", uid: "00u1", scp: ["openid", "notes.write"] });
  expect(await whoami(access)).toMatchObject({ clientId: "editor", scopes: ["openid", "notes.write"] });
  expect(await whoami(await key.sign({ ...user, jti: "ID.1", amr: ["pwd"], at_hash: "h" }))).toContain(NOT_ACCESS);
});

test("a token with a client and no sub is refused, unless subjectClaim says who it stands for", async () => {
  const issuer = await startIssuer([key]);
  const sign = (claims) => key.sign({ iss: issuer.url, aud: RESOURCE, client_id: "editor", ...claims });
  const serverWith = (subjectClaim) => guarded({ verify: jwtVerifier({ issuer: issuer.url, subjectClaim }) });

  const strict = serverWith(undefined);
  await strict.whoami("not-a-jwt");
  expect(await strict.whoami(await sign({ username: "ann" }))).toContain("subjectClaim");
  expect(strict.lines.join()).toContain("subjectClaim");

  const { whoami } = serverWith("user.name");
  expect(await whoami(await sign({ sub: "other", user: { name: "ann" } }))).toMatchObject({ subject: "ann" });
  for (const user of [undefined, { name: "" }, { name: ["ann"] }])
    expect(await whoami(await sign({ sub: "other", user }))).toContain("subjectClaim");

  // Stored sessions, tasks and sealed state are bound to these very strings.
  const both = serverWith(["sub", "client_id"]);
  const identityFor = async (claims) => identityOf(await both.whoami(await sign(claims)));
  expect(await identityFor({})).toBe(`["editor","${issuer.url}","${RESOURCE}","editor"]`);
  expect(await identityFor({ sub: "ann" })).toBe(`["ann","${issuer.url}","${RESOURCE}","editor"]`);
  expect(await both.whoami(await sign({ sub: "" }))).toContain("names nobody");
  for (const subjectClaim of ["", []]) expect(() => serverWith(subjectClaim)).toThrow("subjectClaim");
});

test("Dex: an access token has at_hash and may have a nonce, and passes with allowAtHash", async () => {
  const issuer = await startIssuer([key], "/dex");
  const options = { issuer: issuer.url, audience: "notes", scopeClaims: ["groups"] };
  const sign = (claims) => key.sign({ iss: issuer.url, sub: "ann", aud: "notes", at_hash: "h", ...claims });
  expect(await guarded({ verify: jwtVerifier(options) }).whoami(await sign())).toContain("allowAtHash");

  const { whoami } = guarded({ verify: jwtVerifier({ ...options, allowAtHash: true }) });
  expect(await whoami(await sign({ groups: ["staff"] }))).toMatchObject({ subject: "ann", scopes: ["staff"] });
  expect(await whoami(await sign({ nonce: "n", aud: ["notes", "editor"], azp: "editor" }))).toMatchObject({
    clientId: "editor",
  });
  for (const claims of [{ c_hash: "h" }, { token_use: "id" }, { at_hash: undefined, nonce: "n" }])
    expect(await whoami(await sign(claims))).toContain(NOT_ACCESS);
});

test("an empty list of audiences is no audience", async () => {
  const issuer = await startIssuer([key]);
  const { whoami } = guarded({ verify: jwtVerifier({ issuer: issuer.url, clientIds: ["listed"] }) });
  const ask = async (client_id) => whoami(await key.sign({ iss: issuer.url, sub: "ann", aud: [], client_id }));
  expect(await ask("listed")).toMatchObject({ subject: "ann" });
  expect(await ask("other")).toContain("(clientIds of jwtVerifier)");
});

test("each refusal gives the client and the log its cause, and never the token", async () => {
  const issuer = await startIssuer([key]);
  const other = await newKey("main", "RS256");
  const verify = jwtVerifier({ issuer: issuer.url, algorithms: ["RS256"] });
  const good = { iss: issuer.url, aud: RESOURCE, sub: "ann", scope: "read" };
  const { call, lines } = guarded({ verify });
  for (const [cause, claims, header, signer = key] of [
    ['issuer is "https://other.example.com"', { iss: "https://other.example.com" }],
    ['audience is "api://other"', { aud: "api://other" }],
    ["has no audience", { aud: undefined }],
    ["has expired", { exp: secondsFromNow(-1) }],
    ["has no expiry", { exp: undefined }],
    ["not valid yet", { nbf: secondsFromNow(600) }],
    ["names nobody", { sub: undefined }],
    ['key "gone" is not among', {}, { kid: "gone" }],
    ["signature does not match", {}, {}, other],
    ['algorithm "ES256"', {}, {}, await newKey("main")],
    ['its type is "logout+jwt"', {}, { typ: "logout+jwt" }],
    ['its type is "oauth-id-jag+jwt"', {}, { typ: "oauth-id-jag+jwt" }],
    ["bound to a key", { cnf: { jkt: "thumbprint" } }, { typ: "at+jwt" }],
    ["a logout token", { events: { "http://schemas.openid.net/event/backchannel-logout": {} } }],
  ]) {
    const token = await signer.sign({ ...good, ...claims }, header);
    const { status, message } = await call(token);
    expect([status, message]).toEqual([401, expect.stringContaining(cause)]);
    expect(message + lines.join()).not.toContain(token);
  }
  for (const cause of ["issuer is", "audience is", "has expired"]) expect(lines.join()).toContain(cause);
});

test("of two verifiers tried in turn, the one for the token's issuer gives the cause", async () => {
  const issuers = [await startIssuer([key]), await startIssuer([key])];
  const [first, second] = issuers.map(({ url }) => jwtVerifier({ issuer: url }));
  const { whoami } = guarded({
    verify: async (token, context) => (await first(token, context)) ?? second(token, context),
  });
  for (const { url } of issuers) {
    expect((await whoami(await key.sign({ iss: url, aud: RESOURCE, sub: "ann" }))).issuer).toBe(url);
    expect(await whoami(await key.sign({ iss: url, aud: RESOURCE, sub: "ann", exp: 1 }))).toContain("expired");
  }
});

test("a verifier of API keys does not hide why a JWT was refused", async () => {
  const { url } = await startIssuer([key]);
  const [jwts, keys] = [jwtVerifier({ issuer: url }), apiKeyVerifier({ key: "k".repeat(16), subject: "ci" })];
  const { whoami } = guarded({
    verify: async (token, context) => (await jwts(token, context)) ?? keys(token, context),
  });
  expect(await whoami(await key.sign({ iss: url, aud: RESOURCE, sub: "ann", exp: 1 }))).toContain("expired");
});

test("a verifier's own reason is passed on, less the token", async () => {
  const { whoami } = guarded({ verify: (token, { refuse }) => refuse(`${token} was revoked`) });
  expect(await whoami("a-token-of-some-length")).toBe("Unauthorized: [token] was revoked");
});

test("a challenge names Cognito's own scope as it is, since no such scope exists under the prefix", async () => {
  const scopes = ["aws.cognito.signin.user.admin", `${RESOURCE}/notes.read`];
  const verify = () => ({ subject: "ada", scopes, audience: RESOURCE, expiresAt: Infinity });
  const { challenge } = await guarded({ verify, scopePrefix: `${RESOURCE}/` }).call("token", "write");
  expect(challenge).toContain(`scope="${RESOURCE}/notes.write ${scopes.join(" ")}"`);
});

test.each([
  [{ s_hash: "x" }, 401],
  [{ token_type: "id_token" }, 401],
  [{ tokenName: "refresh_token" }, 401],
  [{ token_type: "Bearer", tokenName: "access_token" }, 200],
])("a token that says %j gets %i", async (claims, status) => {
  const key = await newKey("one");
  const { url } = await startIssuer([key]);
  const token = await key.sign({ iss: url, sub: "ada", aud: RESOURCE, ...claims });
  expect((await guarded({ verify: jwtVerifier({ issuer: url }) }).call(token)).status).toBe(status);
});
