import { sql } from "./database.ts";

export const PLANS = ["free", "business"] as const;
export type Plan = (typeof PLANS)[number];

export async function planOf(tenant: string): Promise<Plan> {
  const [row] = await sql<{ plan: Plan }[]>`select plan from plans where tenant = ${tenant}`;
  return row?.plan ?? "free";
}

/** Webhooks can come twice and out of order, so a change is ignored unless it is the latest. */
export async function changePlan(tenant: string, plan: Plan, changedAt: string): Promise<void> {
  await sql`
    insert into plans (tenant, plan, changed_at) values (${tenant}, ${plan}, ${changedAt})
    on conflict (tenant) do update set plan = excluded.plan, changed_at = excluded.changed_at
    where plans.changed_at < excluded.changed_at`;
}
