export const STREAM_HEADERS: Readonly<Record<string, string>> = {
  "content-type": "text/event-stream",
  "cache-control": "no-cache, no-transform",
  "x-accel-buffering": "no",
};

export const KEEP_ALIVE = ": keep-alive\n\n";

/** This is sent only when a stream is closed for the client to resume it, since some clients fail on the line. */
export const RETRY = "retry: 1000\n\n";

/** A message is JSON on one line, so no text in it can break out of its event. */
export function event(message: string, id?: string): string {
  return `${id === undefined ? "" : `id: ${id}\n`}event: message\ndata: ${message}\n\n`;
}

/**
 * Gives the client an event id without a message. The event has a name, since some clients would parse an unnamed one
 * as a message. The Go and C# SDKs' servers use the same name, so clients are used to it.
 */
export function primingEvent(id: string): string {
  return `id: ${id}\nevent: prime\ndata: \n\n`;
}

/** Tells a client of HTTP+SSE where to POST. */
export function endpointEvent(target: string): string {
  return `event: endpoint\ndata: ${target}\n\n`;
}
