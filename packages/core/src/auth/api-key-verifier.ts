import * as z from "zod";
import { shapes } from "../items/shapes.ts";
import { checkUsage } from "../protocol/check.ts";
import { digest } from "../util/crypto.ts";
import { lazy } from "../util/lazy.ts";
import { ACCEPTS_ANY_HOST, type BuiltInVerifier, isResourceUrl } from "./options.ts";

/** A static key, and the caller that it stands for. */
export interface ApiKey {
  /** Undefined is refused at start-up, so an environment variable can be passed as it is. */
  key: string | undefined;
  subject: string;
  scopes?: readonly string[] | undefined;
  /** The one resource that the key is for, where each host has its own. */
  resource?: string | undefined;
}

/** Makes an `auth.verify` for keys that never expire, which clients send as bearer tokens. */
export function apiKeyVerifier(...keys: ApiKey[]): BuiltInVerifier {
  const key = z
    .string("expected a string. Is its environment variable set?")
    .regex(/^[!-~]{16,}$/, "use 16 or more random characters, with no spaces");
  const resource = z.string().refine(isResourceUrl, "expected a URL").optional();
  const shape = z
    .array(z.strictObject({ key, subject: z.string().min(1), scopes: shapes.scopes.default([]), resource }))
    .min(1);
  const checked = checkUsage(shape, keys, "apiKeyVerifier");
  // Keys are looked up by their digests, which prevents a timing attack.
  const callers = lazy(
    async () =>
      new Map(await Promise.all(checked.map(async ({ key, ...caller }) => [await digest(key), caller] as const))),
  );
  const verify: BuiltInVerifier = async (token, context) => {
    const caller = (await callers()).get(await digest(token));
    if (caller === undefined)
      return context.refuse?.("the token is not valid: it is none of the keys of apiKeyVerifier", {
        isUnrecognized: true,
      });
    const { subject, scopes, resource: audience = context.resource } = caller;
    return { subject, scopes: [...scopes], audience, expiresAt: Infinity };
  };
  if (checked.some((each) => each.resource === undefined))
    ACCEPTS_ANY_HOST.set(verify, "Give each API key its resource");
  return verify;
}
