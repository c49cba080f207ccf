import process from "node:process";
import * as z from "zod";

const Settings = z.object({
  PORT: z.coerce.number().default(3000),
  BIND_ADDRESS: z.string().default("127.0.0.1"),
  PUBLIC_URL: z.url(),
  ISSUER: z.url(),
  DATABASE_URL: z.url(),
  REDIS_URL: z.url(),
  VENDORS_URL: z.url(),
  VENDORS_KEY: z.string().min(1),
  BILLING_SECRET: z.string().regex(/^whsec_.{32}/, "expected whsec_ and then at least 24 bytes in base64"),
});

const parsed = Settings.safeParse(process.env);
if (!parsed.success) throw new Error(`Mend these environment variables:\n${z.prettifyError(parsed.error)}`);

export const settings = parsed.data;
