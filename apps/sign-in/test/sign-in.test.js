import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { Connection, connect, PINNED_CLIENT, V1_CLIENT } from "@tripod-mcp/client-tests/connect";
import { freePort, launch, REFUSAL_LINES } from "@tripod-mcp/harness";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { readSettings } from "../dist/settings.js";
import { APP, startStandIn, TENANT_ID } from "./stand-in.js";
import { newApplication, newBrowser } from "./user-agent.js";

const MAIN = fileURLToPath(new URL("../dist/main.js", import.meta.url));
const GUARD = new URL("loopback-only.js", import.meta.url).href;
const SECRETS = { ...APP, BETTER_AUTH_SECRET: "Zq3vN8kT1xWm5RbY7cLd0HsJ9fGa2UeP4oIy6" };

const DATA_DIR = mkdtempSync(join(tmpdir(), "sign-in-"));
const PORT = await freePort();
const origin = `http://127.0.0.1:${PORT}`;
const url = `${origin}/mcp`;
const standIn = await startStandIn();

afterAll(() => {
  standIn.close();
  rmSync(DATA_DIR, { recursive: true });
});

/** Runs the example for a suite. Each start is on the same data. */
function useExample(settings) {
  beforeAll(async () => {
    const env = {
      ...SECRETS,
      PORT,
      DATA_DIR,
      PUBLIC_URL: origin,
      STAND_IN: standIn.url,
      // Better Auth drops its origin check and its telemetry where it sees a test.
      NODE_ENV: "development",
      TEST: "",
      BETTER_AUTH_TELEMETRY: "",
      BETTER_AUTH_TELEMETRY_ENDPOINT: `${standIn.url}/telemetry`,
      ...settings,
    };
    // V8's optimizing compiler would spend seconds on Postgres, for a run this short.
    const program = launch({ command: process.execPath, args: ["--liftoff-only", "--import", GUARD, MAIN] }, { env });
    await program.printed(/Serving/);
    return async () => {
      expect(await program.stop("SIGTERM"), program.stderr).toEqual({ code: 0, signal: null });
      expect(program.stderr.replace(REFUSAL_LINES, "")).not.toContain("[tripod]");
      expect(standIn.unknownPaths).toEqual([]);
    };
  });
}

/** Goes from the first 401, through registration and the provider, to the first page that the user sees. */
async function begin(email, { kind = PINNED_CLIENT, isVerified = true, name, ...user } = {}) {
  standIn.user = { email, isVerified, ...user };
  const application = newApplication(name);
  const connection = new Connection(kind, { url, authProvider: application });
  await expect(connection.open()).rejects.toThrow(/Unauthorized/);
  const browser = newBrowser(origin, standIn);
  const page = await browser.visit(application.saved.authorizationUrl);
  return { application, connection, browser, page };
}

async function signIn(email, kind = PINNED_CLIENT, user = {}) {
  const { application, connection, browser, page } = await begin(email, { kind, ...user });
  expect(page.text, page.url.href).toContain("Use this server&#39;s tools as you");
  const { searchParams } = (await browser.answer(page.url, "allow")).url;
  await connection.transport.finishAuth(kind === V1_CLIENT ? searchParams.get("code") : searchParams);
  return Object.assign(application, { browser });
}

/** The application asks for access again, in the browser that it used before, where `user` is now at the provider. */
function askAgain({ browser, saved }, user) {
  standIn.user = { isVerified: true, ...user };
  return browser.visit(saved.authorizationUrl);
}

const toldTo = ({ url }) => Object.fromEntries(url.searchParams);
const NOT_ALLOWED = { error: "access_denied", error_description: "This account may not use this server" };

async function register() {
  const body = JSON.stringify(newApplication().clientMetadata);
  const init = { method: "POST", headers: { "content-type": "application/json" }, body };
  return fetch(`${origin}/api/auth/oauth2/register`, init);
}

/** Registers six clients, which is one more than the limit. Each request has the options that `optionsFor` gives. */
async function sixthStatus(optionsFor) {
  let status;
  for (let n = 1; n <= 6; n++) {
    const { localAddress, ...headers } = optionsFor(n);
    const options = {
      method: "POST",
      localAddress,
      agent: false,
      headers: { "content-type": "application/json", ...headers },
    };
    const sent = request(`${origin}/api/auth/oauth2/register`, options).end(
      JSON.stringify(newApplication().clientMetadata),
    );
    status = (await once(sent, "response"))[0].resume().statusCode;
  }
  return status;
}

async function whoami(authProvider, kind = PINNED_CLIENT) {
  const connection = await connect(kind, { url, authProvider });
  return connection.text("whoami").finally(() => connection.close());
}

function refresh({ saved: { client, tokens } }) {
  const fields = {
    grant_type: "refresh_token",
    client_id: client.client_id,
    refresh_token: tokens.refresh_token,
    resource: url,
  };
  return fetch(`${origin}/api/auth/oauth2/token`, { method: "POST", body: new URLSearchParams(fields) });
}

const earlier = {};

describe("GitHub", () => {
  useExample({ PROVIDER: "github", ALLOWED_EMAILS: "Ada@example.com, @example.org", PROVIDER_TIMEOUT_MS: "1500" });

  test.each([
    { kind: PINNED_CLIENT, email: "ada@example.com" },
    { kind: V1_CLIENT, email: "grace@example.org" },
  ])(
    "the $kind.name client goes from a 401 through registration, sign-in and consent to a call",
    async ({ email, kind }) => {
      expect(await whoami(await signIn(email, kind), kind)).toBe(email);
    },
  );

  test("a token is refreshed", async () => {
    earlier.removed = await signIn("ada@example.com");
    earlier.idle = await signIn("tony@example.org");
    earlier.kept = await signIn("edsger@example.org");
    const application = await signIn("barbara@example.org");
    application.saved.tokens.access_token = "stale";
    expect(await whoami(application)).toBe("barbara@example.org");
  });

  test.each([
    ["is not listed", "eve@not-example.org", true],
    ["is not verified", "eve@example.org", false],
  ])("an address that %s gets no consent page", async (_name, email, isVerified) => {
    expect(toldTo((await begin(email, { isVerified })).page)).toMatchObject(NOT_ALLOWED);
  });

  test.each([
    [{ cancels: true }, "access_denied", "cancelled"],
    [{ hangsAt: "token" }, "server_error", "did not answer in time"],
    [{ hangsAt: "user" }, "server_error", "did not answer in time"],
  ])("the client is told why sign-in failed for %j", async (user, error, reason) => {
    const told = toldTo((await begin("ada@example.com", user)).page);
    expect(told).toEqual({ error, error_description: expect.stringContaining(reason), iss: `${origin}/api/auth` });
  });

  test.each([
    ["/api/auth/oauth2/authorize?response_type=code&client_id=unknown", "not registered"],
    ["/sign-in?client_id=unknown&sig=forged", "has expired"],
    ["/consent?client_id=unknown", "has expired"],
    ["/failed?error=not_allowed&request=redirect_uri%3Dhttp://127.0.0.1:7777/callback", "may not use"],
  ])("%s says why it failed, and redirects to no client", async (path, reason) => {
    const page = await newBrowser(origin, standIn).visit(origin + path);
    expect(page).toMatchObject({ status: 400, text: expect.stringContaining(reason) });
  });

  test("an address that changes at the provider is the one that counts", async () => {
    const application = await signIn("old@example.org", PINNED_CLIENT, { id: "7" });
    expect(await whoami(await signIn("new@example.org", PINNED_CLIENT, { id: "7" }))).toBe("new@example.org");
    expect(toldTo(await askAgain(application, { id: "7", email: "left@example.net" }))).toMatchObject(NOT_ALLOWED);
  });

  test("on a shared browser the next person picks an account, sees its name and can switch", async () => {
    const application = await signIn("first@example.org");
    const page = await askAgain(application, { email: "second@example.org" });
    expect(standIn.prompt).toBe("select_account");
    expect(page.text).toContain("<b>second@example.org</b>");
    standIn.user.email = "third@example.org";
    const link = /href="(.*?)">Use another account/.exec(page.text)[1].replaceAll("&amp;", "&");
    expect((await application.browser.visit(origin + link)).text).toContain("<b>third@example.org</b>");
  });

  test("Deny ends an earlier grant of that client alone, and a later Allow does not revive its tokens", async () => {
    const email = "denier@example.org";
    const [denied, other] = [await signIn(email), await signIn(email)];
    await denied.browser.answer((await askAgain(denied, { email })).url, "deny");
    const headers = { authorization: `Bearer ${denied.saved.tokens.access_token}`, "content-type": "application/json" };
    const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "ping" });
    expect((await fetch(url, { method: "POST", headers, body })).status).toBe(401);
    expect(await (await refresh(denied)).json()).toMatchObject({ error: "invalid_grant" });
    expect(await whoami(other)).toBe(email);

    // A token's time is in whole seconds.
    await delay(1000);
    expect(toldTo(await denied.browser.answer((await askAgain(denied, { email })).url, "allow"))).toHaveProperty(
      "code",
    );
    expect((await fetch(url, { method: "POST", headers, body })).status).toBe(401);
  });

  test("a client of 2025-03-26 finds the metadata at the root, and names no resource or scope", async () => {
    const metadata = await (await fetch(`${origin}/.well-known/oauth-authorization-server`)).json();
    const { client_id, redirect_uris } = await (await register()).json();
    const client = { client_id, redirect_uri: redirect_uris[0] };
    const code_verifier = "v".repeat(43);
    const code_challenge = createHash("sha256").update(code_verifier).digest("base64url");
    const query = { ...client, response_type: "code", state: "s 1", code_challenge, code_challenge_method: "S256" };
    const browser = newBrowser(origin, standIn);
    const application = {
      browser,
      saved: { authorizationUrl: `${metadata.authorization_endpoint}?${new URLSearchParams(query)}` },
    };
    expect(toldTo(await askAgain(application, { email: "eve@example.net" }))).toMatchObject({ state: "s 1" });
    const { code } = toldTo(
      await browser.answer((await askAgain(application, { email: "ada@example.com" })).url, "allow"),
    );
    const tokensFor = async (fields) =>
      (await fetch(metadata.token_endpoint, { method: "POST", body: new URLSearchParams(fields) })).json();
    const { refresh_token } = await tokensFor({ ...client, grant_type: "authorization_code", code, code_verifier });
    const { access_token } = await tokensFor({ client_id, grant_type: "refresh_token", refresh_token });
    expect(await whoami({ token: async () => access_token })).toBe("ada@example.com");
  });

  test("consent shows the client's name as text, is given only on its own page, and can be denied", async () => {
    const { browser, page } = await begin("ada@example.com", { name: "<b>Bold</b>" });
    expect(page.text).toContain("&lt;b&gt;Bold");
    expect(page.text).toContain("http://127.0.0.1:7777/callback");
    expect((await browser.answer(page.url, "allow", "https://other.example")).status).toBe(403);
    expect((await browser.answer(page.url.href.replace("7777", "7778"), "allow")).status).toBe(400);
    const { searchParams } = (await browser.answer(page.url, "deny")).url;
    expect([searchParams.get("error"), searchParams.get("code")]).toEqual(["access_denied", null]);
  });
});

describe("Google, with no NODE_ENV", () => {
  useExample({ PROVIDER: "google", ALLOWED_EMAILS: "@example.org", NODE_ENV: undefined });

  test("the rate limit is on", async () => {
    expect(await sixthStatus(() => ({ "x-forwarded-for": "192.0.2.1" }))).toBe(429);
  });

  test("a user signs in and calls", async () => {
    expect(await whoami(await signIn("alan@example.org"))).toBe("alan@example.org");
  });
});

describe("GitHub, with a shorter list", () => {
  useExample({ PROVIDER: "github", ALLOWED_EMAILS: "@example.org" });

  test("tokens outlive a restart, and a user who is no longer listed gets no new one", async () => {
    expect(await whoami(earlier.kept)).toBe("edsger@example.org");
    expect((await refresh(earlier.kept)).status).toBe(200);
    expect(await (await refresh(earlier.removed)).json()).toMatchObject({ error: "invalid_grant" });
  });

  test("a user who is no longer listed is not asked for consent", async () => {
    expect(toldTo(await askAgain(earlier.removed, { email: "ada@example.com" }))).toMatchObject(NOT_ALLOWED);
  });
});

describe("GitHub, eight days on", () => {
  const clock = "const{now}=Date;Date.now=()=>now()+8*864e5";
  useExample({ PROVIDER: "github", ALLOWED_EMAILS: "*", NODE_OPTIONS: `--import=data:text/javascript,${clock}` });

  test("a user has to sign in again, so that the provider is asked for the address", async () => {
    expect(await (await refresh(earlier.idle)).json()).toEqual({
      error: "invalid_grant",
      error_description: "Sign in again",
    });
  });
});

describe("Entra, in production", () => {
  useExample({ PROVIDER: "entra", TENANT_ID, NODE_ENV: "production" });

  test("a rate limit is one address's alone", async () => {
    expect(await sixthStatus((n) => ({ "x-forwarded-for": `192.0.2.1, 198.51.100.${n}` }))).toBe(201);
    expect(await sixthStatus((n) => ({ "x-forwarded-for": `192.0.2.${n}, 203.0.113.1` }))).toBe(429);
  });

  test("a user with no mailbox signs in and calls", async () => {
    expect(await whoami(await signIn("linus@example.net"))).toBe("linus@example.net");
  });

  test("a request with no X-Forwarded-For is limited too", async () => {
    expect(await sixthStatus(() => ({}))).toBe(429);
  });

  // Only Linux has every address of 127.0.0.0/8.
  test.runIf(process.platform === "linux")(
    "a peer that is no proxy is limited by its own address, whatever it claims",
    async () => {
      expect(await sixthStatus((n) => ({ localAddress: `127.0.1.${n}` }))).toBe(201);
      expect(await sixthStatus((n) => ({ localAddress: "127.0.0.2", "x-forwarded-for": `192.0.2.${n}` }))).toBe(429);
    },
  );
});

test.each([
  [{ PROVIDER: "github" }, "ALLOWED_EMAILS"],
  [{ PROVIDER: "entra", TENANT_ID: "common" }, "TENANT_ID"],
  [{ PROVIDER: "entra", TENANT_ID, ALLOWED_EMAILS: "@example.org" }, "Assign users"],
])("%j does not start, since it would let in more users than it seems to", (settings, message) => {
  expect(() => readSettings({ ...SECRETS, ...settings })).toThrow(message);
});
