import stringify from "safe-stable-stringify";

/** Returns a digest of 128 bits in hex, which is the same for values that are equal as JSON. */
export async function digestOf(...parts: unknown[]): Promise<string> {
  const hash = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(stringify(parts)));
  return Array.from(new Uint8Array(hash, 0, 16), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
