import { json, text } from "node:stream/consumers";
import { auth } from "@modelcontextprotocol/client";
import { apiKeyVerifier, createServer } from "@tripod-mcp/core";
import { expect, onTestFinished, test } from "vitest";
import { serve } from "../../node/dist/index.js";
import { isPublicAddress } from "../dist/check/other-hosts.js";
import { audit } from "../dist/index.js";
import { findings, mock, named } from "./support.js";
import { tripod } from "./tripod.js";

const RESOURCE_PATH = "/.well-known/oauth-protected-resource/mcp";
const ISSUER_PATH = "/.well-known/oauth-authorization-server/tenant";
const verdicts = (checks) => findings(checks).map(({ status, name }) => `${status} ${name.replace("sign-in/", "")}`);

/** Serves `routes`, a map from a path to a JSON body or to `[status, headers]`, and keeps each request. */
async function site() {
  const routes = {};
  const requests = [];
  const url = await mock(async (request, response) => {
    requests.push(request);
    const route = routes[request.url] ?? [404];
    if (Array.isArray(route)) return response.writeHead(...route).end();
    const registered = request.method === "POST" && (await json(request));
    response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify({ ...registered, ...route }));
  });
  return { origin: new URL(url).origin, routes, requests };
}

async function soundIssuer() {
  const idp = await site();
  const metadata = {
    issuer: `${idp.origin}/tenant`,
    authorization_endpoint: `${idp.origin}/authorize`,
    token_endpoint: `${idp.origin}/token`,
    registration_endpoint: `${idp.origin}/register`,
    response_types_supported: ["code"],
    grant_types_supported: ["authorization_code", "refresh_token"],
    code_challenge_methods_supported: ["S256"],
    scopes_supported: ["read"],
  };
  Object.assign(idp.routes, { [ISSUER_PATH]: metadata, "/register": { client_id: "one" } });
  return { idp, metadata };
}

async function soundSignIn() {
  const { idp, metadata } = await soundIssuer();
  const mcp = await site();
  const url = `${mcp.origin}/mcp`;
  const resource = { resource: url, authorization_servers: [metadata.issuer], scopes_supported: ["read"] };
  mcp.routes["/mcp"] = [401, { "www-authenticate": `Bearer resource_metadata="${mcp.origin}${RESOURCE_PATH}"` }];
  mcp.routes[RESOURCE_PATH] = resource;
  return { url, mcp, idp, resource, metadata };
}

/** Says whether the official client gets as far as sending its user to the issuer. */
async function officialClientGoesOn(serverUrl) {
  const nothing = () => undefined;
  const redirectUrl = "http://127.0.0.1/callback";
  const provider = {
    redirectUrl,
    clientMetadata: { redirect_uris: [redirectUrl] },
    clientInformation: nothing,
    saveClientInformation: nothing,
    tokens: nothing,
    saveCodeVerifier: nothing,
    redirectToAuthorization: nothing,
  };
  return (await auth(provider, { serverUrl }).catch(nothing)) === "REDIRECT";
}

const without = (object, key) => Reflect.deleteProperty(object, key);

test.each([
  ["nothing", () => {}, [], true],
  ["a 401 with no header", ({ mcp }) => Object.assign(mcp.routes, { "/mcp": [401] }), ["warn challenge"], true],
  ["no resource metadata", ({ mcp }) => without(mcp.routes, RESOURCE_PATH), ["fail resource-metadata"], false],
  [
    "no issuer",
    ({ resource }) => Object.assign(resource, { authorization_servers: [] }),
    ["fail resource-metadata"],
    false,
  ],
  [
    "a resource with a final slash",
    ({ resource }) => Object.assign(resource, { resource: `${resource.resource}/` }),
    ["fail resource"],
    false,
  ],
  [
    "a resource that is the origin",
    ({ resource, mcp }) => Object.assign(resource, { resource: mcp.origin }),
    ["warn resource"],
    true,
  ],
  [
    "a firewall before the issuer",
    ({ idp }) => Object.assign(idp.routes, { [ISSUER_PATH]: [403] }),
    ["fail issuer-metadata"],
    true,
  ],
  [
    "issuer metadata that has moved",
    ({ idp, metadata }) =>
      Object.assign(idp.routes, { [ISSUER_PATH]: [302, { location: "/moved" }], "/moved": metadata }),
    [],
    true,
  ],
  [
    "another issuer",
    ({ metadata }) => Object.assign(metadata, { issuer: `${metadata.issuer}/v2` }),
    ["fail issuer"],
    false,
  ],
  ["no token endpoint", ({ metadata }) => without(metadata, "token_endpoint"), ["fail endpoints"], false],
  [
    "plain PKCE",
    ({ metadata }) => Object.assign(metadata, { code_challenge_methods_supported: ["plain"] }),
    ["fail pkce"],
    false,
  ],
  ["PKCE not listed", ({ metadata }) => without(metadata, "code_challenge_methods_supported"), ["fail pkce"], true],
  ["no way to register", ({ metadata }) => without(metadata, "registration_endpoint"), ["warn registration"], false],
  ["no refresh", ({ metadata }) => metadata.grant_types_supported.pop(), ["warn refresh"], true],
])("with %s wrong, the finding agrees with the official client", async (_name, damage, expected, goesOn) => {
  const setUp = await soundSignIn();
  damage(setUp);
  const checks = await audit(setUp.url);
  expect(verdicts(checks)).toEqual(expected);
  expect(setUp.idp.requests.filter(({ method }) => method !== "GET")).toEqual([]);
  expect(await officialClientGoesOn(setUp.url)).toBe(goesOn);
  for (const { stops, remedy, name } of findings(checks)) {
    expect(remedy).toMatch(/\w/);
    if (name !== "sign-in/challenge") expect(/official|every client/.test(stops)).toBe(!goesOn);
  }
});

test("each issuer is followed, by OpenID's address too, to its scopes and its way to register", async () => {
  const { url, mcp, idp, resource, metadata } = await soundSignIn();
  const second = {
    ...metadata,
    issuer: `${idp.origin}/other`,
    registration_endpoint: undefined,
    client_id_metadata_document_supported: true,
    scopes_supported: ["openid"],
  };
  idp.routes["/other/.well-known/openid-configuration"] = second;
  resource.authorization_servers.push(second.issuer);
  expect(verdicts(await audit(url))).toEqual(["warn registration-2", "warn scopes-2"]);
  second.token_endpoint_auth_methods_supported = ["none"];
  mcp.routes["/mcp"] = [403];
  expect(verdicts(await audit(url))).toEqual(["fail challenge", "warn scopes-2"]);
});

test("the command prints the step, who stops there and the remedy, with no token", async () => {
  const { url, metadata } = await soundSignIn();
  metadata.code_challenge_methods_supported = ["plain"];
  const { code, stdout } = await tripod(["check", url]);
  expect(stdout).toMatch(/fail {2}sign-in\/pkce\n(.*\n)+ +Stops: Claude, ChatGPT.*\n +Remedy: Turn on PKCE/);
  expect(stdout).toContain("skip  protocol: The server wants a token");
  expect(code).toBe(1);
});

test("a Tripod server passes, and the user's headers go to its endpoint alone", async () => {
  const { idp, metadata } = await soundIssuer();
  const key = "k".repeat(40);
  const verify = apiKeyVerifier({ key, subject: "ada", scopes: ["read"] });
  const options = {
    resource: "https://desk.invalid/mcp",
    authorizationServers: [metadata.issuer],
    scopes: ["read"],
    verify,
  };
  const running = await serve(createServer({ name: "desk", version: "1", log: () => {}, auth: options }), { port: 0 });
  onTestFinished(() => running.close());
  const checks = await audit(running.url, { headers: { authorization: `Bearer ${key}`, "x-api-key": key } });
  expect(findings(checks)).toEqual([]);
  expect(named(checks, "sign-in/refresh").status).toBe("pass");
  expect(named(checks, "sign-in/resource").detail).toContain("https://desk.invalid/mcp");
  expect(idp.requests.map(({ rawHeaders }) => rawHeaders.join().includes(key))).toEqual([false]);
});

test("a public server cannot send the audit to loopback by an address, a name or a redirect, unless the user allows it", async () => {
  const { idp, metadata } = await soundIssuer();
  const { port } = new URL(idp.origin);
  // The audited server is this function, so the only socket that could be opened is the issuer's.
  const url = "https://desk.invalid/mcp";
  const auditNaming = (issuer, allowHosts) => {
    const send = async ({ path }) => {
      if (path === ISSUER_PATH) return { status: 302, headers: { location: idp.origin + ISSUER_PATH }, text: "" };
      const body = JSON.stringify({ resource: url, authorization_servers: [issuer] });
      return { status: path ? 200 : 401, headers: {}, text: body };
    };
    return audit(url, { send, allowHosts });
  };
  const hosts = ["127.0.0.1", "localhost", "[::ffff:127.0.0.1]", "2130706433"].map((host) => `https://${host}:${port}`);
  for (const issuer of [metadata.issuer, "https://desk.invalid/tenant", ...hosts])
    expect(named(await auditNaming(issuer), "sign-in/issuer-metadata"), issuer).toMatchObject({
      status: "skip",
      detail: expect.stringContaining("--allow-host"),
    });
  expect(idp.requests).toEqual([]);
  expect(named(await auditNaming(metadata.issuer, ["127.0.0.1"]), "sign-in/pkce").status).toBe("pass");
});

test("only global addresses count as public", () => {
  const reserved = [
    "0.0.0.0",
    "10.1.2.3",
    "100.64.0.1",
    "169.254.1.1",
    "172.31.0.1",
    "192.168.0.1",
    "::",
    "fd00::1",
    "fe80::1",
    "::ffff:10.0.0.1",
    "2002:a00:1::",
  ];
  expect(reserved.filter(isPublicAddress)).toEqual([]);
  expect(["172.32.0.1", "2600::1"].every(isPublicAddress)).toBe(true);
});

test("issuers that redirect for ever stay within the bound on requests", async () => {
  const { url, mcp, resource } = await soundSignIn();
  let count = 0;
  const looping = await mock((_request, response) => response.writeHead(302, { location: `/${count++}` }).end());
  resource.authorization_servers = Array.from({ length: 100 }, (_, index) => `${looping}/${index}`);
  const checks = await audit(url);
  expect(count + mcp.requests.length).toBeLessThanOrEqual(60);
  expect(verdicts(checks)).toEqual(["fail issuer-metadata", "fail issuer-metadata-2", "fail issuer-metadata-3"]);
});

test("a server that first asks for a token when its tools are listed is followed from that 401", async () => {
  const { mcp, resource } = await soundSignIn();
  const challenge = mcp.routes["/mcp"];
  const result = { protocolVersion: "2025-06-18", capabilities: { tools: {} } };
  resource.resource = await mock(async (request, response) => {
    if (!(await text(request)).includes('"initialize"')) response.writeHead(...challenge).end();
    else response.end(JSON.stringify({ jsonrpc: "2.0", id: 1, result }));
  });
  const checks = await audit(resource.resource);
  expect(["challenge", "pkce"].map((step) => named(checks, `sign-in/${step}`)?.status)).toEqual(["pass", "pass"]);
});
