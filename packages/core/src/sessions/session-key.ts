import type { AuthInfo } from "../items/context.ts";
import { identityOf } from "../items/identity.ts";
import type { Client } from "../protocol/envelope.ts";
import type { Session } from "../protocol/session.ts";

/** Gives the key of a session's records. It holds the caller's identity too, so that a session id alone grants nothing. */
export function sessionKey({ head }: Session, auth: AuthInfo | undefined): string {
  if (auth === undefined) return head;
  // The records of a session with an id of format 1 were stored under its subject alone.
  return `${head}:${head.startsWith("1.") ? auth.subject : identityOf(auth)}`;
}

/** Gives the key of a call's session. It is empty for a call that has none. */
export function sessionKeyOf({ client, sender }: { client: Client; sender: { auth: AuthInfo | undefined } }): string {
  return client.session ? sessionKey(client.session, sender.auth) : "";
}
