import type { Call } from "../dispatch/call.ts";
import type { RequestAuth } from "../items/identity.ts";
import type { Access } from "../items/item.ts";
import { errorResult } from "../items/tool.ts";
import { rejectionOf } from "../protocol/errors.ts";
import type { Result } from "../protocol/types.ts";
import type { JsonObject } from "../util/json.ts";
import { advertisedScopes, challengeOf, withHeldScopes } from "./challenge.ts";
import type { AuthOptions } from "./options.ts";
import { resourceOf } from "./resource.ts";

/** `auth.toolChallenge: "result"`: tools say in their list what they need, and ask for it in a result. */
export class ToolChallenges {
  readonly #options: AuthOptions;

  constructor(options: AuthOptions) {
    this.#options = options;
  }

  /** Gives the field that a tool with this access has in `tools/list`. */
  schemesOf({ scopes = [] }: Access): JsonObject {
    const options = this.#options;
    const oauth = { type: "oauth2", scopes: advertisedScopes(options, [...(options.scopes ?? []), ...scopes]) };
    const schemes = options.optional && scopes.length === 0 ? [{ type: "noauth" }, oauth] : [oauth];
    return { securitySchemes: schemes };
  }

  /** The result that takes the place of a 401 or a 403. */
  readonly resultOf = (error: unknown, { sender }: Call): Result | undefined => {
    const rejection = rejectionOf(error);
    const resource = rejection?.scopes && sender.transport === "http" && resourceOf(this.#options, sender);
    if (!resource) return undefined;
    const held = (sender.auth as RequestAuth | undefined)?.grantedScopes ?? [];
    const challenge = challengeOf(
      this.#options,
      resource,
      withHeldScopes(this.#options, rejection.scopes ?? [], held),
      {
        code: "insufficient_scope",
        description: sender.auth ? "This tool needs more access" : "Sign in to use this tool",
      },
    );
    return { ...errorResult(rejection.message), _meta: { "mcp/www_authenticate": [challenge] } };
  };
}
