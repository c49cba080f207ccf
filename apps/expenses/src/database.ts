import { fileURLToPath } from "node:url";
import postgres from "postgres";
import { settings } from "./settings.ts";

export const sql = postgres(settings.DATABASE_URL, { onnotice() {} });

export async function createTables(): Promise<void> {
  await sql.begin(async (transaction) => {
    // Replicas may start at the same time, and Postgres can fail two attempts to create one table.
    await transaction`select pg_advisory_xact_lock(hashtext('schema.sql'))`;
    await transaction.file(fileURLToPath(new URL("../schema.sql", import.meta.url)));
  });
}
