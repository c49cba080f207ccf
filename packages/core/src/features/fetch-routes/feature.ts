import { type HttpExtension, ON_HTTP_EXTENSION } from "../../extensions/http.ts";
import type { Feature } from "../../server/kernel.ts";
import { ROUTES } from "../../transports/http/endpoint.ts";
import { extensionRoute } from "./extension-route.ts";
import { fallbackRoute } from "./fallback-route.ts";

/** Serves HTTP with functions from a `Request` to a `Response`: those of extensions, and the `fallback` option. */
export const fetchRoutes: Feature = (kernel) => {
  const extensions = new Map<string, HttpExtension>();
  kernel.hooks.add(ON_HTTP_EXTENSION, (extension) => extensions.set(extension.id, extension));
  // A route has one rule for tokens, so the extensions that need one share one route, and the others share another.
  for (const needsToken of [false, true])
    kernel.hooks.add(ROUTES, (endpoint) => extensionRoute(kernel, endpoint, extensions, needsToken));
  kernel.hooks.add(ROUTES, (endpoint, { fallback }) => fallback && fallbackRoute(kernel, endpoint, fallback));
};
