import { STREAM_HEADERS } from "../../protocol/sse.ts";

/** Holds back a response, and each event of a stream, until `written` resolves: the process may not run after it. */
export async function afterWrites(answered: Promise<Response>, written: () => Promise<void>): Promise<Response> {
  const response = await answered;
  await written();
  if (!response.body || response.headers.get("content-type") !== STREAM_HEADERS["content-type"]) return response;
  const gate = new TransformStream<Uint8Array, Uint8Array>({
    transform: (chunk, controller) => written().then(() => controller.enqueue(chunk)),
    flush: written,
  });
  return new Response(response.body.pipeThrough(gate), response);
}
