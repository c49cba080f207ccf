import { ToolError } from "@tripod-mcp/core";
import { concatBytes } from "@tripod-mcp/core/toolkit";
import { DispatchedExchange, dispatcherOfFetch } from "./dispatcher.ts";
import { type ApiResponse, type Exchange, fetchExchange } from "./exchange.ts";
import { objectOf } from "./json.ts";
import { isSafe } from "./operations.ts";
import type { Settings } from "./options.ts";
import type { ApiRequest } from "./request.ts";

const REDIRECTS = [301, 302, 303, 307, 308];
const MAX_REDIRECTS = 5;

export const MAY_HAVE_TAKEN_EFFECT = "The request may have taken effect, so check before you repeat it";

export interface Reply {
  readonly response: ApiResponse;
  readonly bytes: Uint8Array;
  /** The reason why `bytes` is not the whole body, if it is not. */
  readonly cut: string | undefined;
  /** The address that answered, if it is not the one that was asked. */
  readonly redirectedTo?: URL | undefined;
}

/**
 * Sends a request once, and reads its reply within the limits. Redirects are followed here, since `fetch` would send every
 * header but `Authorization` and `Cookie` to another origin.
 */
export async function send(
  request: ApiRequest,
  cancelled: AbortSignal,
  { timeoutMs, maxResponseBytes }: Settings,
): Promise<Reply> {
  cancelled.throwIfAborted();
  let exchange: Exchange | undefined;
  let isAborted = false;
  const abort = (): void => {
    isAborted = true;
    exchange?.abort();
  };
  const timer = setTimeout(abort, timeoutMs);
  cancelled.addEventListener("abort", abort);
  try {
    for (let asked = request, redirects = 0; ; redirects++) {
      // An address that a reply chose is left to `fetch`, which refuses the ports of other protocols.
      const dispatcher = redirects === 0 ? dispatcherOfFetch() : undefined;
      exchange = dispatcher ? new DispatchedExchange(dispatcher, asked) : fetchExchange(asked);
      const response = await exchange.response;
      const next = redirects < MAX_REDIRECTS && redirected(asked, response);
      if (!next) {
        const { bytes, cut } = await read(response, maxResponseBytes);
        if (cut) exchange.abort();
        return { response, bytes, cut, redirectedTo: redirects > 0 ? asked.url : undefined };
      }
      exchange.abort();
      if (isAborted) throw new Error("The request was aborted");
      asked = next;
    }
  } catch (error) {
    cancelled.throwIfAborted();
    // The error's message may quote the URL, and with it a key.
    const code = objectOf(objectOf(error).cause).code ?? objectOf(error).code;
    const problem = isAborted
      ? `The API did not answer within ${timeoutMs} ms`
      : `The connection to the API failed${typeof code === "string" ? ` (${code})` : ""}`;
    const isHarmless = isSafe(request.method) || code === "ECONNREFUSED" || code === "ENOTFOUND";
    throw new ToolError(isHarmless ? problem : `${problem}. ${MAY_HAVE_TAKEN_EFFECT}`);
  } finally {
    clearTimeout(timer);
    cancelled.removeEventListener("abort", abort);
  }
}

const isRead = ({ method }: ApiRequest): boolean => method === "GET" || method === "HEAD";

function redirected(request: ApiRequest, { status, headers }: ApiResponse): ApiRequest | undefined {
  const location = REDIRECTS.includes(status) && headers.get("location");
  if (!location || !URL.canParse(location, request.url.href)) return undefined;
  const url = new URL(location, request.url);
  // After a write, any other status could mean that the write is done, and it must not be sent twice.
  if (url.origin === request.url.origin) return isRead(request) || status >= 307 ? { ...request, url } : undefined;
  if (!isRead(request) || !/^https?:$/.test(url.protocol)) return undefined;
  for (const secret of request.secretQuery)
    if (url.searchParams.getAll(secret[0]).includes(secret[1])) url.searchParams.delete(secret[0]);
  return { ...request, url, headers: new Map([...request.headers].filter(([name]) => name === "accept")) };
}

async function read({ body }: ApiResponse, limit: number): Promise<Pick<Reply, "bytes" | "cut">> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  let cut: string | undefined;
  try {
    for await (const chunk of body) {
      chunks.push(size + chunk.length > limit ? chunk.subarray(0, limit - size) : chunk);
      size += chunk.length;
      if (size <= limit) continue;
      cut = `it is over the limit of ${limit} bytes. Ask for less, with a filter or a smaller page`;
      break;
    }
  } catch {
    cut = "it broke off, or ran out of time";
  }
  return { bytes: chunks.length === 1 ? (chunks[0] as Uint8Array) : concatBytes(chunks), cut };
}
