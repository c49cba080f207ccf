import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { Webhook } from "standardwebhooks";
import * as z from "zod";
import { changePlan, PLANS } from "./plans.ts";
import { server } from "./server.ts";
import { settings } from "./settings.ts";

const billing = new Webhook(settings.BILLING_SECRET);
const PlanChanged = z.object({
  type: z.literal("plan.changed"),
  timestamp: z.iso.datetime({ offset: true }),
  data: z.object({ tenant: z.string().min(1), plan: z.enum(PLANS) }),
});

export const routes = new Hono();

// Anybody can reach this route, so it limits the body and checks the signature itself.
routes.post("/webhooks/billing", bodyLimit({ maxSize: 65_536 }), async (c) => {
  const body = await c.req.text();
  let payload: unknown;
  try {
    payload = billing.verify(body, c.req.header());
  } catch {
    return c.text("The signature is wrong or too old", 401);
  }
  const event = PlanChanged.safeParse(payload);
  if (!event.success) return c.text(z.prettifyError(event.error), 400);

  const { tenant, plan } = event.data.data;
  await changePlan(tenant, plan, event.data.timestamp);
  await server.listChanged("tools", { tenant });
  return c.body(null, 204);
});
