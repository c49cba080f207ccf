import { setTimeout as delay } from "node:timers/promises";
import type { BetterAuthOptions, OAuthProvider } from "better-auth";
import type { Settings } from "./settings.ts";

/** Better Auth's name for the provider, which is also the last part of its callback URL. */
export function providerId({ PROVIDER }: Settings): string {
  return PROVIDER === "entra" ? "microsoft" : PROVIDER;
}

export function socialProviders(settings: Settings): BetterAuthOptions["socialProviders"] {
  const app = {
    clientId: settings.CLIENT_ID,
    clientSecret: settings.CLIENT_SECRET,
    // The provider would otherwise take the account of whoever used this browser last.
    prompt: "select_account",
    // A user's address may have changed since the last sign-in.
    overrideUserInfoOnSignIn: true,
  } as const;
  if (settings.PROVIDER !== "entra") return { [settings.PROVIDER]: app };
  return {
    microsoft: {
      ...app,
      tenantId: settings.TENANT_ID,
      disableProfilePhoto: true,
      // Better Auth needs an address, and a user with no mailbox has no `email`.
      mapProfileToUser: ({ email, preferred_username }) => ({ email: email ?? preferred_username }),
    },
  };
}

/** Better Auth sets no time limit on its calls to a provider, and takes null for a failure. */
export function limitWait(provider: OAuthProvider, ms: number): void {
  const { validateAuthorizationCode, getUserInfo } = provider;
  const limited = <T>(call: Promise<T>): Promise<T | null> => Promise.race([call, delay(ms, null)]);
  provider.validateAuthorizationCode = (code) => limited(validateAuthorizationCode(code));
  provider.getUserInfo = (tokens) => limited(getUserInfo(tokens));
}

export function isAllowed(settings: Settings, user: { email?: string; emailVerified?: boolean }): boolean {
  // Entra has signed the user in to our tenant, and decides there who may use the app.
  if (settings.PROVIDER === "entra" || settings.ALLOWED_EMAILS.includes("*")) return true;
  if (!user.email || !user.emailVerified) return false;
  const email = user.email.toLowerCase();
  return settings.ALLOWED_EMAILS.some((entry) => (entry.startsWith("@") ? email.endsWith(entry) : email === entry));
}
