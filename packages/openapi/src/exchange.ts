import type { ApiRequest } from "./request.ts";

const SHORT_BODY_BYTES = 16 * 1024;

export interface ApiResponse {
  readonly status: number;
  readonly statusText: string;
  /** The headers, by their names in lower case. */
  readonly headers: ReadonlyMap<string, string>;
  /** The body, after decompression. */
  readonly body: AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
}

/** One request and its response. No redirect is followed. */
export interface Exchange {
  readonly response: Promise<ApiResponse>;
  /** Fails the response, or else what is still to come of its body. */
  abort(): void;
}

export function fetchExchange({ url, method, headers, body }: ApiRequest): Exchange {
  const controller = new AbortController();
  const init = { method, headers: [...headers.values()], body, signal: controller.signal, redirect: "manual" as const };
  const response = fetch(url, init).then((fetched) => {
    const headers = new Map<string, string>();
    // The iterator of `Headers` takes two to four times as long on Bun and Deno.
    fetched.headers.forEach((value, name) => void headers.set(name, value));
    return { status: fetched.status, statusText: fetched.statusText, headers, body: bodyOf(fetched, headers) };
  });
  return { response, abort: () => controller.abort() };
}

/** A short body is read in one step, since Deno takes as long to make its stream as to send the request. */
function bodyOf(response: Response, headers: ReadonlyMap<string, string>): ApiResponse["body"] {
  const hasTrueLength = !headers.has("content-encoding") && !headers.has("transfer-encoding");
  if (hasTrueLength && Number(headers.get("content-length")) <= SHORT_BODY_BYTES) return wholeOf(response);
  return response.body ? chunksOf(response.body) : [];
}

async function* wholeOf(response: Response): AsyncIterable<Uint8Array> {
  yield new Uint8Array(await response.arrayBuffer());
}

/** The stream's own iterator would release its reader at the end, for which Deno makes an error with a stack trace. */
function chunksOf(body: ReadableStream<Uint8Array>): AsyncIterable<Uint8Array> {
  const reader = body.getReader();
  return { [Symbol.asyncIterator]: () => ({ next: () => reader.read() as Promise<IteratorResult<Uint8Array>> }) };
}
