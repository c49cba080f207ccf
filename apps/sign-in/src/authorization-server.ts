import { mcp } from "@better-auth/mcp";
import { type BetterAuthOptions, betterAuth } from "better-auth";
import { APIError, createAuthMiddleware } from "better-auth/api";
import { getMigrations } from "better-auth/db/migration";
import { jwt } from "better-auth/plugins";
import type { Dialect } from "kysely";
import { isAllowed, limitWait, socialProviders } from "./providers.ts";
import type { Settings } from "./settings.ts";

export const AUTH_PATH = "/api/auth";

/** Each scope, with what the consent page says of it. */
export const SCOPES: Readonly<Record<string, string>> = {
  tools: "Use this server's tools as you",
  offline_access: "Stay signed in",
};

export const NOT_ALLOWED = "This account may not use this server";

/** The provider is asked about a user only at sign-in, so its answer is trusted for a week. */
const TRUSTED_MS = 7 * 86_400_000;

export interface AuthorizationServer {
  handler(request: Request): Promise<Response>;
  /** A grant covers only the tokens that were issued since it was given. */
  isGranted(userId: string, clientId: string, issuedAt: Date): Promise<boolean>;
  revoke(userId: string, clientId: string): Promise<void>;
}

/** Better Auth registers MCP clients, sends their users to the provider, and issues tokens for `resource`. */
export async function authorizationServer(
  settings: Settings,
  resource: string,
  dialect: Dialect,
): Promise<AuthorizationServer> {
  const options = {
    baseURL: settings.origin,
    basePath: AUTH_PATH,
    secret: settings.BETTER_AUTH_SECRET,
    database: { dialect, type: "postgres", transaction: true },
    telemetry: { enabled: false },
    // The user's address is the last one in X-Forwarded-For that is not a proxy's.
    advanced: { ipAddress: { trustedProxies: ["127.0.0.1"] } },
    // The keys have no limit, since this process fetches them to verify tokens.
    rateLimit: { enabled: process.env.NODE_ENV !== "development", customRules: { "/jwks": false } },
    socialProviders: socialProviders(settings),
    account: { accountLinking: { enabled: false }, encryptOAuthTokens: true },
    user: { validateUserInfo: ({ user }) => (isAllowed(settings, user) ? undefined : { error: "not_allowed" }) },
    onAPIError: { errorURL: "/failed" },
    // The JWT plugin would trade a session for a token there, with no consent.
    disabledPaths: ["/token"],
    hooks: {
      // Each request of a client goes through the provider and the consent page, whoever used this browser last.
      // Clients of 2025-03-26 name no resource.
      before: createAuthMiddleware(async ({ request, query, body }) => {
        if (!request || new URL(request.url).pathname !== `${AUTH_PATH}/oauth2/authorize`) return;
        const fields = { prompt: "login consent", resource: (body ?? query)?.resource ?? resource };
        return { context: body ? { body: fields } : { query: fields } };
      }),
    },
    plugins: [
      jwt({ disableSettingJwtHeader: true }),
      mcp({
        resource,
        scopes: Object.keys(SCOPES),
        loginPage: "/sign-in",
        consentPage: "/consent",
        // Without client_credentials, every token stands for a user who has signed in.
        grantTypes: ["authorization_code", "refresh_token"],
        allowDynamicClientRegistration: true,
        allowUnauthenticatedClientRegistration: true,
        // Many clients with a loopback redirect do not say that they are native.
        clientRegistrationDefaultApplicationType: "infer",
        // This runs at each refresh too, so a user who is taken off the list gets no further token.
        customAccessTokenClaims({ user }) {
          const isRecent = user && Date.now() - user.updatedAt.getTime() < TRUSTED_MS;
          if (isRecent && isAllowed(settings, user)) return { email: user.email };
          const error_description = isRecent ? NOT_ALLOWED : "Sign in again";
          throw new APIError("BAD_REQUEST", { error: "invalid_grant", error_description });
        },
      }),
    ],
  } satisfies BetterAuthOptions;
  await (await getMigrations(options)).runMigrations();
  const { handler, $context } = betterAuth(options);
  const { adapter, socialProviders: providers } = await $context;
  for (const provider of providers) limitWait(provider, settings.PROVIDER_TIMEOUT_MS);

  const grant = (userId: string, clientId: string) => [
    { field: "userId", value: userId },
    { field: "clientId", value: clientId },
  ];
  return {
    handler,
    async isGranted(userId, clientId, issuedAt) {
      const where = grant(userId, clientId);
      const consent = await adapter.findOne<{ createdAt: Date }>({ model: "oauthConsent", where });
      return consent !== null && consent.createdAt <= issuedAt;
    },
    async revoke(...ids) {
      for (const model of ["oauthConsent", "oauthAccessToken", "oauthRefreshToken"])
        await adapter.deleteMany({ model, where: grant(...ids) });
    },
  };
}
