import type { Feature } from "../../server/kernel.ts";
import { ROUTES } from "../../transports/http/endpoint.ts";
import { SseTransport } from "./transport.ts";

/** Serves clients of the older HTTP+SSE transport, on each endpoint that has an `ssePath`. */
export const httpSse: Feature = (kernel) => {
  kernel.hooks.add(ROUTES, (endpoint) => {
    const { ssePath } = endpoint.address;
    return ssePath === undefined ? undefined : new SseTransport(kernel, endpoint, ssePath);
  });
};
