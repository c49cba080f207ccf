import ipaddr from "ipaddr.js";

export type Resolver = (hostname: string) => Promise<readonly string[]>;

/** All public IPv6 addresses lie here. */
const GLOBAL_UNICAST = ipaddr.parseCIDR("2000::/3");
/** On a network with only IPv6, these stand for the IPv4 address in their last four bytes. */
const NAT64 = ipaddr.parseCIDR("64:ff9b::/96");

type Address = ipaddr.IPv4 | ipaddr.IPv6;

function isIn(address: Address, range: [Address, number]): boolean {
  return address.kind() === range[0].kind() && address.match(range);
}

function isAllowed(given: Address, allowedRanges: readonly string[]): boolean {
  const address = isIn(given, NAT64) ? ipaddr.fromByteArray(given.toByteArray().slice(12)) : given;
  if (allowedRanges.some((range) => isIn(address, ipaddr.parseCIDR(range)))) return true;
  return address.range() === "unicast" && (address.kind() === "ipv4" || isIn(address, GLOBAL_UNICAST));
}

/** The addresses of a URL's host that may be called, in their plain form and with IPv4 first. It connects to nothing. */
export async function addressesOf(url: URL, resolve: Resolver, allowedRanges: readonly string[]): Promise<string[]> {
  const host = hostOf(url);
  const found = ipaddr.isValid(host) ? [host] : await resolve(host);
  return found
    .filter((text) => ipaddr.isValid(text))
    .map((text) => ipaddr.process(text))
    .filter((address) => isAllowed(address, allowedRanges))
    .sort((a, b) => a.kind().localeCompare(b.kind()))
    .map(String);
}

/** Returns a URL's host name, without the brackets of an IPv6 address. */
export function hostOf({ hostname }: URL): string {
  return hostname.replace(/^\[|\]$/g, "");
}

/** Whether a text is a range of addresses in CIDR notation. */
export function isRange(text: string): boolean {
  return ipaddr.isValidCIDR(text);
}

export function isAddress(host: string): boolean {
  return ipaddr.isValid(host);
}
