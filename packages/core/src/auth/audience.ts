/** Whether a token's audience names the resource. The case of scheme and host, and a final slash, do not count. */
export function namesResource(audience: string | readonly string[], resource: string): boolean {
  if (audience === resource) return true;
  return [audience].flat().some((each) => typeof each === "string" && canonical(each) === canonical(resource));
}

function canonical(uri: string): string {
  return (URL.canParse(uri) ? new URL(uri).href : uri).replace(/\/$/, "");
}
