import type { Feature, Kernel } from "../../server/kernel.ts";
import { ROUTES } from "../../transports/http/endpoint.ts";
import { HANDLER_OPTIONS, type HandlerOptions } from "../../transports/http/mount.ts";
import { detectHost } from "./detect.ts";
import { runOn } from "./host.ts";
import { ServerlessRoute } from "./route.ts";

/** Fits a server to a host that may freeze its process after a reply, or give each request a new one. */
export const serverless: Feature = (kernel) => {
  const { hooks, hosting } = kernel;
  hooks.add(HANDLER_OPTIONS, (options, label) => {
    if (isServerless(kernel, options, label)) runOnFunctionHost(kernel, options);
  });
  hooks.add(ROUTES, (endpoint) => (hosting.runsBetweenRequests ? undefined : new ServerlessRoute(kernel, endpoint)));
};

/** Whether these options, or else the environment, make the server a serverless one. The first transport decides for all. */
function isServerless({ hosting, lifecycle, log }: Kernel, options: HandlerOptions, label: string): boolean {
  const { serverless, waitUntil } = options;
  if (serverless === false) {
    if (waitUntil) throw new TypeError(`${label}: waitUntil needs serverless: true`);
    if (hosting.runsBetweenRequests) return false;
    throw new TypeError(`${label}: this server is already served as serverless. Give each handler serverless: false`);
  }
  if (serverless || waitUntil) return true;
  const host = hosting.runsBetweenRequests && !lifecycle.hasTransports ? detectHost() : undefined;
  if (host) log.write({ level: "debug", kind: "serverless", message: `This is ${host}, so serverless is on` });
  return host !== undefined;
}

function runOnFunctionHost(kernel: Kernel, { waitUntil }: HandlerOptions): void {
  const { backplane } = kernel.options;
  const remedy = backplane
    ? "Pass the host's waitUntil in the handler's options"
    : "Give createServer a backplane, such as redisBackplane({ url })";
  runOn(kernel, { remedy, backplane, waitUntil });
}
