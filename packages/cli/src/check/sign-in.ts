import type { JsonObject } from "@tripod-mcp/schema";
import type { Check } from "./check.ts";
import { type Get, issuerMetadataUrls, resourceMetadataUrls, type Search, search, webUrl } from "./discovery.ts";
import type { Reply } from "./http.ts";
import { isLoopback } from "./other-hosts.ts";
import { EVERY_CLIENT, type Finding, ISSUER_RULES, listOf, SDK, stated } from "./sign-in-rules.ts";

const MAX_ISSUERS = 3;

export interface SignInStart {
  readonly url: URL;
  readonly get: Get;
  /** The reply to a request with no credentials, and that exchange as a finding shows it. */
  readonly reply: Reply;
  readonly evidence: string;
  /** True if the server took the user's own credentials, which may be an API key. */
  readonly isSignedIn: boolean;
}

export interface SignInReport {
  readonly checks: readonly Check[];
  /** How callers get in. It is undefined if the server did not show that. */
  readonly access?: { readonly needsToken: boolean; readonly hasOAuth: boolean } | undefined;
}

/** Follows sign-in as a client would, as far as that can be done by reading. */
export function checkSignIn(start: SignInStart): Promise<SignInReport> {
  return new SignIn(start).run();
}

function parameterOf(challenge: string, name: string): string | undefined {
  const [, quoted, bare] =
    new RegExp(`(?:^|[\\s,])${name}\\s*=\\s*(?:"([^"]*)"|([^\\s,]+))`, "i").exec(challenge) ?? [];
  return quoted ?? bare;
}

class SignIn {
  readonly #start: SignInStart;
  readonly #challenge: string;
  readonly #pointer: URL | undefined;
  readonly #checks: Check[] = [];

  constructor(start: SignInStart) {
    this.#start = start;
    this.#challenge = start.reply.headers["www-authenticate"] ?? "";
    this.#pointer = webUrl(parameterOf(this.#challenge, "resource_metadata"));
  }

  async run(): Promise<SignInReport> {
    const { url, get, reply, isSignedIn } = this.#start;
    const needsToken = reply.status !== 200;
    const found = await this.#findResourceMetadata();
    const resource = found.document ?? {};
    const issuers = listOf(resource.authorization_servers).map(String);
    // Under 2025-03-26 there was no resource metadata, and the server's own origin was the issuer.
    const own =
      needsToken && issuers.length === 0 ? await search(get, issuerMetadataUrls(new URL(url.origin))) : undefined;
    const hasOAuth = issuers.length > 0 || own?.outcome === "found";
    const isBroken = this.#pointer !== undefined && found.outcome !== "found";
    if (!hasOAuth && (!needsToken || (isSignedIn && !isBroken))) {
      const detail = needsToken
        ? "The server names no authorization server. That suits API keys, but no client can sign in with OAuth"
        : "The server asked for no token, and names no authorization server";
      return {
        checks: [{ name: "sign-in/resource-metadata", status: "skip", detail }],
        access: { needsToken, hasOAuth },
      };
    }
    if (needsToken) this.#checkChallenge(found);
    this.#checkResourceMetadata(found, issuers, own?.outcome === "found");
    if (found.document) this.#checkResource(resource);
    const scopes =
      parameterOf(this.#challenge, "scope")?.split(" ").filter(Boolean) ??
      listOf(resource.scopes_supported).map(String);
    if (own?.document)
      this.#checkIssuer(own.document.issuer === url.origin ? url.origin : `${url.origin}/`, own, scopes, "");
    for (const [index, identifier] of issuers.slice(0, MAX_ISSUERS).entries()) {
      const issuer = webUrl(identifier);
      const result: Search = issuer
        ? await search(get, issuerMetadataUrls(issuer))
        : { outcome: "absent", evidence: "That is not a URL" };
      this.#checkIssuer(identifier, result, scopes, index === 0 ? "" : `-${index + 1}`);
    }
    if (issuers.length > MAX_ISSUERS) this.#skip("later-issuers", `Only the first ${MAX_ISSUERS} issuers were read`);
    return { checks: this.#checks, access: found.outcome === "not sent" ? undefined : { needsToken, hasOAuth } };
  }

  #skip(step: string, detail: string): void {
    this.#checks.push({ name: `sign-in/${step}`, status: "skip", detail });
  }

  #judge(step: string, rule: string, finding: Finding | undefined): void {
    const name = `sign-in/${step}`;
    if (!finding) return void this.#checks.push({ name, status: "pass", detail: rule });
    const { status, found, stops, remedy } = finding;
    this.#checks.push({ name, status, detail: `${rule}\n${found}`, stops, remedy });
  }

  async #findResourceMetadata(): Promise<Search> {
    const { url, get } = this.#start;
    const pointer = this.#pointer;
    // A server on loopback often names the address that it will have in production. Its own copy is the one to check.
    if (pointer && pointer.origin !== url.origin && isLoopback(url)) {
      const local = await search(get, [new URL(url.origin + pointer.pathname + pointer.search)]);
      if (local.outcome === "found") return local;
    }
    return search(get, pointer ? [pointer] : resourceMetadataUrls(url));
  }

  #checkChallenge(metadata: Search): void {
    const { reply, evidence } = this.#start;
    const rule =
      "A request with no token MUST get 401, whose WWW-Authenticate should give the URL of the resource's metadata";
    const found = `${evidence}\nWWW-Authenticate: ${this.#challenge.slice(0, 300) || "none"}`;
    const remedy =
      'Answer 401 with WWW-Authenticate: Bearer resource_metadata="https://…". Check that no proxy or firewall answers first, or drops the header';
    if (reply.status !== 401)
      this.#judge("challenge", rule, { status: "fail", found, stops: `Claude and ${SDK}`, remedy });
    else if (this.#pointer && /^(Bearer|DPoP) /i.test(this.#challenge)) this.#judge("challenge", rule, undefined);
    else {
      const stops =
        metadata.outcome === "found" && !this.#pointer
          ? "clients that follow 2025-06-18, where the header is required"
          : `any that finds nothing at the well-known addresses. Only an absolute URL in the first challenge is read by ${SDK}`;
      this.#judge("challenge", rule, { status: "warn", found, stops, remedy });
    }
  }

  #checkResourceMetadata(
    { outcome, document, evidence }: Search,
    issuers: readonly string[],
    isOwnIssuer: boolean,
  ): void {
    const rule = "The server MUST have protected resource metadata (RFC 9728) that names an authorization server";
    if (outcome === "not sent") return void this.#skip("resource-metadata", evidence);
    const finding: Finding = {
      status: "fail",
      found: evidence,
      stops: isOwnIssuer ? "clients that do not fall back on the server's own origin, as 2025-03-26 did" : EVERY_CLIENT,
      remedy: document
        ? "List the issuer in authorization_servers, which in Tripod is auth.authorizationServers. If the server takes only API keys, give one with --token"
        : "Serve the metadata as JSON with no token. Check that the framework and the proxy pass /.well-known/oauth-protected-resource on. If the server takes only API keys, give one with --token",
    };
    this.#judge("resource-metadata", rule, issuers.length > 0 ? undefined : finding);
  }

  #checkResource(metadata: JsonObject): void {
    const { url } = this.#start;
    const rule = "The metadata's resource MUST be the URL that clients connect to";
    const resource = webUrl(metadata.resource);
    const withSlash = ({ origin, pathname }: URL): string => origin + pathname.replace(/\/?$/, "/");
    // The query is not shown, since it may hold a key.
    const address = url.origin + url.pathname;
    if (resource && isLoopback(url) && !isLoopback(resource))
      this.#skip("resource", `The resource is ${resource.href}, so clients can sign in only there. Check that URL too`);
    else if (resource && [url.href, address].includes(resource.href)) this.#judge("resource", rule, undefined);
    else {
      const isAbove =
        resource && withSlash(url).startsWith(withSlash(resource)) && resource.pathname.length <= url.pathname.length;
      this.#judge("resource", rule, {
        status: isAbove ? "warn" : "fail",
        found: `${stated(metadata, "resource")}, and the URL is ${address}`,
        stops: isAbove ? "Claude, which wants the very URL that the user typed" : `Claude and ${SDK}`,
        remedy:
          "Give the URL that users type as the resource, which in Tripod is auth.resource. The scheme, port, path and final slash count",
      });
    }
  }

  #checkIssuer(
    identifier: string,
    { outcome, document, evidence }: Search,
    scopes: readonly string[],
    suffix: string,
  ): void {
    const about = `Issuer: ${identifier.slice(0, 300)}`;
    const step = `issuer-metadata${suffix}`;
    if (outcome === "not sent") return void this.#skip(step, `${about}\n${evidence}`);
    const unread: Finding = {
      // A server on loopback may be checked where there is no network.
      status: outcome === "no reply" && isLoopback(this.#start.url) ? "warn" : "fail",
      found: `${about}\n${evidence}`,
      stops: suffix
        ? "clients that choose this issuer"
        : "Claude, which tries no later issuer. Some others guess the endpoints",
      remedy:
        "Name the issuer itself, with any tenant or realm in its path, and not one of its endpoints. Check that no firewall hides its /.well-known addresses",
    };
    this.#judge(
      step,
      "The authorization server MUST publish its metadata, by RFC 8414 or OpenID Connect Discovery",
      document ? undefined : unread,
    );
    if (!document) return;
    for (const { name, rule, findingOf } of ISSUER_RULES) {
      const finding = findingOf({ identifier, metadata: document, scopes });
      const stops = (suffix || !finding ? unread : finding).stops;
      this.#judge(name + suffix, rule, finding && { ...finding, found: `${about}\n${finding.found}`, stops });
    }
  }
}
