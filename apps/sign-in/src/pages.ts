import { verifyOAuthQueryParams } from "@better-auth/oauth-provider";
import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { csrf } from "hono/csrf";
import { html } from "hono/html";
import { HTTPException } from "hono/http-exception";
import { AUTH_PATH, type AuthorizationServer, NOT_ALLOWED, SCOPES } from "./authorization-server.ts";
import { providerId } from "./providers.ts";
import type { Settings } from "./settings.ts";

/** Better Auth's errors, in our own words, since anybody can link to a page with any query. */
const REASONS: readonly (readonly [RegExp, string])[] = [
  [/^not_allowed$/, NOT_ALLOWED],
  [/^access_denied$/, "Sign-in was cancelled or refused at the provider"],
  [/^(invalid_code|unable_to_get_user_info)$/, "The provider did not answer in time, or did not confirm the sign-in"],
  [/^email_not_found$/, "The provider gave no email address for this account"],
  [/^account_not_linked$/, "Another account has already signed in with this address"],
  [
    /^(invalid_client|invalid_redirect|client_disabled)$/,
    "The application is not registered here. Add the server anew",
  ],
  [/^(state_|invalid_signature$|401$)/, "This sign-in has expired, or began in another browser"],
  [/^429$/, "There were too many attempts. Wait a minute"],
];
const reasonFor = (error = ""): string =>
  REASONS.find(([codes]) => codes.test(error))?.[1] ?? "The request could not be completed";

/** The pages that Better Auth sends a browser to. Their query is the client's request, which Better Auth has signed. */
export function pages(settings: Settings, auth: AuthorizationServer): Hono {
  const { origin } = settings;
  const requestOf = (c: Context): string => new URL(c.req.url).search.slice(1);

  /** Calls Better Auth as the browser's user, and shows the reason if it refuses. */
  async function ask<T>(c: Context, path: string, body?: object): Promise<T> {
    const headers = new Headers({ origin, accept: "application/json", "content-type": "application/json" });
    for (const name of ["cookie", "x-forwarded-for"]) headers.set(name, c.req.header(name) ?? "");
    const init = body && { method: "POST", body: JSON.stringify({ ...body, oauth_query: requestOf(c) }) };
    const response = await auth.handler(new Request(origin + AUTH_PATH + path, { headers, ...init }));
    const answer = (await response.json().catch(() => null)) as (T & { error?: string }) | null;
    // The answer is null where there is no session.
    if (!response.ok || !answer) {
      const res = await failed(c, answer?.error ?? `${response.ok ? 401 : response.status}`);
      throw new HTTPException(res.status as 400, { res });
    }
    for (const cookie of response.headers.getSetCookie()) c.header("set-cookie", cookie, { append: true });
    return answer;
  }

  const sessionOf = (c: Context) => ask<{ user: { id: string; email: string } }>(c, "/get-session");

  async function signIn(c: Context): Promise<Response> {
    const errorCallbackURL = `${origin}/failed?${new URLSearchParams({ request: requestOf(c) })}`;
    const fields = { provider: providerId(settings), errorCallbackURL };
    return c.redirect((await ask<{ url: string }>(c, "/sign-in/social", fields)).url, 303);
  }

  return new Hono()
    .get("/sign-in", signIn)
    .get("/consent", async (c) => {
      const { client_id = "", redirect_uri, scope = "" } = c.req.query();
      const path = `/oauth2/public-client?${new URLSearchParams({ client_id })}`;
      const { client_name = "this application" } = await ask<{ client_name?: string }>(c, path);
      const { user } = await sessionOf(c);
      // Anybody can register under any name, so the address is what tells the user who is asking.
      return page(
        c,
        html`<h1>Allow <bdi>${client_name}</bdi>?</h1>
          <p>You are <b>${user.email}</b>. <a href="/sign-in?${requestOf(c)}">Use another account</a></p>
          <ul>${scope.split(" ").map((each) => html`<li>${SCOPES[each] ?? each}</li>`)}</ul>
          <p>Access goes to <code>${redirect_uri}</code>. Allow it only if you began this there.</p>
          <form method="post">
            <button name="answer" value="deny">Deny</button>
            <button name="answer" value="allow">Allow</button>
          </form>`,
      );
    })
    .post("/consent", csrf({ origin }), bodyLimit({ maxSize: 1024 }), async (c) => {
      const accept = (await c.req.parseBody()).answer === "allow";
      const { url } = await ask<{ url: string }>(c, "/oauth2/consent", { accept });
      if (!accept) await auth.revoke((await sessionOf(c)).user.id, `${c.req.query("client_id")}`);
      return c.redirect(url, 303);
    })
    .get("/failed", async (c) => {
      const { request = "", error } = c.req.query();
      // The client is told why, if the signature shows that its redirect URI was checked.
      if (!(await verifyOAuthQueryParams(request, settings.BETTER_AUTH_SECRET))) return failed(c, error);
      const { redirect_uri = "", state } = Object.fromEntries(new URLSearchParams(request));
      const url = new URL(redirect_uri);
      const code = error === "not_allowed" || error === "access_denied" ? "access_denied" : "server_error";
      const fields = { error: code, error_description: reasonFor(error), state, iss: origin + AUTH_PATH };
      for (const [name, value] of Object.entries(fields)) if (value) url.searchParams.set(name, value);
      return c.redirect(url, 303);
    });
}

function failed(c: Context, error?: string): Promise<Response> {
  c.status(error === "429" ? 429 : 400);
  return page(c, html`<h1>Sign-in failed</h1><p>${reasonFor(error)}.</p><p>Start again from your MCP client.</p>`);
}

async function page(c: Context, body: unknown): Promise<Response> {
  c.header("content-security-policy", "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'");
  c.header("cache-control", "no-store");
  return c.html(html`<!doctype html><html lang="en">
    <meta name="viewport" content="width=device-width, initial-scale=1"><title>Sign in</title>
    <style>
      :root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif; overflow-wrap: anywhere }
      body { max-width: 26rem; margin: 10vh auto; padding: 0 1.25rem }
      h1 { font-size: 1.5rem; line-height: 1.25 }
      form { display: flex; gap: .75rem; margin-top: 1.5rem }
      button { flex: 1; padding: .7rem; border: 1px solid #888; border-radius: .5rem; background: none; font: inherit }
      button[value=allow] { border-color: #2563eb; background: #2563eb; color: white }
    </style>${body}</html>`);
}
