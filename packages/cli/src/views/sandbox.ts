import type { RequestListener } from "node:http";
import { HTML } from "./listeners.ts";

/** Anything but an origin could add a directive or a keyword to the policy. */
const ORIGIN = /^[a-z]+:\/\/[\w.*:[\]-]+\/?$/i;

/** The Content Security Policy that the Apps specification has a host build from a view's `csp`. */
function policyFor(csp: URLSearchParams, pageOrigin: string): string {
  const origins = (name: string, fallback = ""): string =>
    csp
      .getAll(name)
      .filter((origin) => ORIGIN.test(origin))
      .join(" ") || fallback;
  const resources = origins("resourceDomains");
  return [
    "default-src 'none'",
    `script-src 'unsafe-inline' ${resources}`,
    `style-src 'unsafe-inline' ${resources}`,
    ...["img", "font", "media"].map((kind) => `${kind}-src data: ${resources}`),
    `connect-src ${origins("connectDomains", "'none'")}`,
    `frame-src ${origins("frameDomains", "'none'")}`,
    `base-uri ${origins("baseUriDomains", "'self'")}`,
    `frame-ancestors ${pageOrigin}`,
  ].join("; ");
}

/** This document replaces itself with the view that the page sends, and reports what would leave that view blank. */
const loader = (pageOrigin: string): string => `<!doctype html><script>{
  const page = ${JSON.stringify(pageOrigin)};
  const report = (data) =>
    parent.postMessage({ jsonrpc: "2.0", method: "notifications/message", params: { level: "error", data } }, page);
  onmessage = ({ origin, data }) => {
    if (origin !== page || typeof data !== "string") return;
    document.open();
    addEventListener("error", ({ message }) => report(message));
    addEventListener("unhandledrejection", ({ reason }) => report(String(reason)));
    addEventListener("securitypolicyviolation", ({ blockedURI, effectiveDirective }) => {
      // Zod tries eval once, and does without it.
      if (blockedURI !== "eval") report("The view's csp does not allow " + blockedURI + " (" + effectiveDirective + ")");
    });
    document.write(data);
    document.close();
  };
}</script>`;

/** Serves the frame in which a view runs. It has an origin of its own, so a view reaches tools only through the bridge. */
export function sandbox(pageOrigin: string): RequestListener {
  return (request, response) => {
    const csp = new URLSearchParams(request.url?.split("?")[1]);
    response.writeHead(200, { "content-type": HTML, "content-security-policy": policyFor(csp, pageOrigin) });
    response.end(loader(pageOrigin));
  };
}
