import * as z from "zod";

const required = (what: string): z.ZodString => z.string({ error: `Set it to ${what}` }).min(1, `Set it to ${what}`);

const common = z.object({
  CLIENT_ID: required("the id of your app at the provider"),
  CLIENT_SECRET: required("the secret of your app at the provider"),
  BETTER_AUTH_SECRET: required('the output of "openssl rand -base64 32"').min(32),
  PORT: z.coerce.number().int().min(1).max(65535).default(3000),
  PUBLIC_URL: z.url({ protocol: /^https?$/ }).optional(),
  PROVIDER_TIMEOUT_MS: z.coerce.number().int().min(1).max(300_000).default(10_000),
  DATA_DIR: z.string().min(1).default("data"),
});

const shape = z.discriminatedUnion("PROVIDER", [
  common.extend({
    PROVIDER: z.enum(["github", "google"]),
    // Anybody can get an account at these two, so there is no default.
    ALLOWED_EMAILS: required('a list such as "ada@example.com,@example.org", or to "*" for anybody').transform((list) =>
      list.toLowerCase().split(/[\s,]+/),
    ),
  }),
  common.extend({
    PROVIDER: z.literal("entra"),
    // Not "common" or "organizations", which would let in every tenant there is.
    TENANT_ID: z.guid("Set it to the id of your directory"),
    ALLOWED_EMAILS: z.never("Entra does not verify addresses. Assign users to the app there instead").optional(),
  }),
]);

export type Settings = z.output<typeof shape> & { readonly origin: string };

export function readSettings(env: NodeJS.ProcessEnv): Settings {
  const { data, error } = shape.safeParse(env);
  if (error) throw new Error(`The environment is not complete.\n${z.prettifyError(error)}`);
  return { ...data, origin: new URL(data.PUBLIC_URL ?? `http://localhost:${data.PORT}`).origin };
}
