import { ToolError } from "@tripod-mcp/core";
import { objectOf } from "./json.ts";
import { isSafe } from "./operations.ts";
import type { Settings } from "./options.ts";
import type { ApiRequest } from "./request.ts";

const REDIRECTS = [301, 302, 303, 307, 308];
const MAX_REDIRECTS = 5;

export const MAY_HAVE_TAKEN_EFFECT = "The request may have taken effect, so check before you repeat it";

export interface Reply {
  readonly response: Response;
  readonly bytes: Uint8Array;
  /** The reason why `bytes` is not the whole body, if it is not. */
  readonly cut?: string;
  /** The address that answered, if it is not the one that was asked. */
  readonly redirectedTo?: URL | undefined;
}

/** Sends a request once, and reads its reply within the limits. */
export async function send(
  request: ApiRequest,
  cancelled: AbortSignal,
  { timeoutMs, maxResponseBytes }: Settings,
): Promise<Reply> {
  cancelled.throwIfAborted();
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  const timer = setTimeout(abort, timeoutMs);
  cancelled.addEventListener("abort", abort);
  try {
    const [response, url] = await follow(request, controller.signal);
    return { ...(await read(response, maxResponseBytes)), redirectedTo: url === request.url ? undefined : url };
  } catch (error) {
    cancelled.throwIfAborted();
    // The error's message may quote the URL, and with it a key.
    const code = objectOf(objectOf(error).cause).code ?? objectOf(error).code;
    const problem = controller.signal.aborted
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

/**
 * Follows redirects by hand, since `fetch` would send every header but `Authorization` and `Cookie` to another origin.
 */
async function follow(request: ApiRequest, signal: AbortSignal, left = MAX_REDIRECTS): Promise<[Response, URL]> {
  const { url, method, headers, body } = request;
  const response = await fetch(url, { method, headers, body, signal, redirect: "manual" });
  const next = left > 0 && redirected(request, response);
  if (!next) return [response, url];
  await response.body?.cancel();
  return follow(next, signal, left - 1);
}

function redirected(request: ApiRequest, { status, headers }: Response): ApiRequest | undefined {
  const location = REDIRECTS.includes(status) && headers.get("location");
  if (!location || !URL.canParse(location, request.url.href)) return undefined;
  const url = new URL(location, request.url);
  // After a write, any other status could mean that the write is done, and it must not be sent twice.
  if (url.origin === request.url.origin) return isRead(request) || status >= 307 ? { ...request, url } : undefined;
  if (!isRead(request) || !/^https?:$/.test(url.protocol)) return undefined;
  for (const secret of request.secretQuery)
    if (url.searchParams.getAll(secret[0]).includes(secret[1])) url.searchParams.delete(secret[0]);
  return { ...request, url, headers: new Headers({ accept: request.headers.get("accept") ?? "*/*" }) };
}

async function read(response: Response, limit: number): Promise<Reply> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  let cut: string | undefined;
  try {
    for await (const chunk of response.body ?? []) {
      chunks.push(chunk.subarray(0, limit - size));
      size += chunk.length;
      if (size <= limit) continue;
      cut = `it is over the limit of ${limit} bytes. Ask for less, with a filter or a smaller page`;
      break;
    }
  } catch {
    cut = "it broke off, or ran out of time";
  }
  const bytes = new Uint8Array(Math.min(size, limit));
  let offset = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  return { response, bytes, cut };
}
