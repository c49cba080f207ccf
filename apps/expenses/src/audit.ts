import type { CallEntry } from "@tripod-mcp/node";
import { sql } from "./database.ts";

/** Writes one row for each call, also for one that was denied or had bad arguments. */
export async function writeAuditRow({
  callId,
  tenant,
  auth,
  name,
  args,
  outcome,
  durationMs,
}: CallEntry): Promise<void> {
  // The caller chooses the name, and Postgres refuses text that holds a NUL.
  const storedName = name.slice(0, 200).replaceAll("\0", "\\0");
  await sql`
    insert into audit (call_id, tenant, subject, name, args, outcome, duration_ms)
    values (${callId}, ${tenant ?? null}, ${auth?.subject ?? null}, ${storedName},
            ${JSON.stringify(args)}::text::json, ${outcome}, ${durationMs})`;
}
