interface Globals {
  readonly process?: { readonly env?: Readonly<Record<string, string | undefined>> };
  readonly Deno?: { readonly permissions?: { querySync?(query: object): { state: string } } };
}

const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;

/** Names the serverless host that this process is deployed on, if its documented environment variables show one. */
export function detectHost(): string | undefined {
  // `VERCEL` is no sign, since builds and the files of `vercel env pull` have it too. `vercel dev` has the region "dev1".
  const region = variable("VERCEL_REGION");
  if (region && region !== "dev1") return "Vercel";
  // A function on Netlify is promised only these three. Builds and the command line have them too, with one of the others.
  const isSite = UUID.test(variable("SITE_ID") ?? "") && variable("SITE_NAME") && variable("URL");
  if (isSite && !["BUILD_ID", "NETLIFY_LOCAL", "NETLIFY_DEV"].some(variable)) return "Netlify";
  return variable("AWS_LAMBDA_FUNCTION_NAME") ? "AWS Lambda" : undefined;
}

/**
 * Deno would prompt or throw for a variable that the program may not read, so such a variable counts as unset. No adapter
 * can make this check, since serverless programs import `toFetchHandler` from core itself.
 */
function variable(name: string): string | undefined {
  const { process, Deno } = globalThis as Globals;
  const permission = Deno?.permissions?.querySync?.({ name: "env", variable: name });
  return permission && permission.state !== "granted" ? undefined : process?.env?.[name];
}
