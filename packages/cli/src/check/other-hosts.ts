// Sign-in leads to addresses that the audited server chooses. This file keeps those requests out of the network in which
// the command runs (SSRF).
import { lookup } from "node:dns";
import { once } from "node:events";
import { get as httpGet, type IncomingMessage } from "node:http";
import { get as httpsGet } from "node:https";
import { BlockList, isIP, type LookupFunction } from "node:net";
import type { Reply } from "./http.ts";

const MAX_METADATA_BYTES = 1024 * 1024;

function rangesOf(...ranges: string[]): (address: string) => boolean {
  const familyOf = (address: string) => (isIP(address) === 6 ? "ipv6" : "ipv4");
  const list = new BlockList();
  for (const [network = "", bits] of ranges.map((range) => range.split("/")))
    list.addSubnet(network, Number(bits), familyOf(network));
  return (address) => list.check(address, familyOf(address));
}

const isLoopbackAddress = rangesOf("127.0.0.0/8", "::1/128");
const isReservedIpv4 = rangesOf(
  ...["0.0.0.0/8", "10.0.0.0/8", "100.64.0.0/10", "127.0.0.0/8", "169.254.0.0/16", "172.16.0.0/12"],
  ...["192.0.0.0/24", "192.168.0.0/16", "198.18.0.0/15", "224.0.0.0/3"],
);
const isGlobalIpv6 = rangesOf("2000::/3");
/** Teredo and 6to4 addresses have an IPv4 address inside them, which may be a private one. */
const isTunnel = rangesOf("2001::/32", "2002::/16");

export const isPublicAddress = (address: string): boolean =>
  isIP(address) === 4 ? !isReservedIpv4(address) : isGlobalIpv6(address) && !isTunnel(address);

const hostOf = (url: URL): string => url.hostname.replace(/^\[|\]$/g, "");

/** This goes by the URL alone, since whoever owns a name can make it resolve to loopback. */
export const isLoopback = (url: URL): boolean =>
  /^(.+\.)?localhost$/.test(url.hostname) || (isIP(hostOf(url)) !== 0 && isLoopbackAddress(hostOf(url)));

/** The command chose not to send a request. */
export class NotSent extends Error {}

export interface Reach {
  readonly audited: URL;
  /** The user lets these hosts be read, whatever their addresses. */
  readonly allowHosts: readonly string[];
  readonly timeoutMs: number;
}

/** Reads a document from another origin than the audited one. It sends no credentials and follows no redirect. */
export async function getFromOtherHost(url: URL, { audited, allowHosts, timeoutMs }: Reach): Promise<Reply> {
  const isAllowed = allowHosts.some((host) => [url.hostname, url.host].includes(host.toLowerCase()));
  const isBeside = isLoopback(audited) && isLoopback(url);
  const mayReach = (address: string): boolean => isAllowed || (isBeside ? isLoopbackAddress : isPublicAddress)(address);
  const refusal = (problem: string): NotSent =>
    new NotSent(`${url.host} ${problem}. If you trust it, add --allow-host ${url.hostname}`);
  if (url.protocol !== "https:" && !isAllowed && !isBeside) throw refusal("is not on HTTPS");
  if (isIP(hostOf(url)) && !mayReach(hostOf(url))) throw refusal("is not a public address");
  // The socket connects to the very addresses that were checked, so a name cannot change its answer in between.
  const checkedLookup: LookupFunction = (hostname, options, done) =>
    lookup(hostname, options, (error, found, family) => {
      const addresses = error ? [] : typeof found === "string" ? [found] : found.map(({ address }) => address);
      done(addresses.every(mayReach) ? error : refusal("is not a public address"), found, family);
    });
  const request = (url.protocol === "https:" ? httpsGet : httpGet)(url, {
    headers: { accept: "application/json", "user-agent": "tripod-check" },
    agent: false,
    lookup: checkedLookup,
    signal: AbortSignal.timeout(timeoutMs),
  });
  const [response] = (await once(request, "response")) as [IncomingMessage];
  // A later error also ends the body, and is thrown where that is read.
  request.on("error", () => {});
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of response) {
    size += chunk.length;
    if (size > MAX_METADATA_BYTES) throw new Error("The reply is larger than 1 MiB");
    chunks.push(chunk);
  }
  const text = new TextDecoder().decode(Buffer.concat(chunks));
  return { status: response.statusCode ?? 0, headers: { location: response.headers.location }, text };
}
