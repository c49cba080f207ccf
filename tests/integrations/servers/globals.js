import process from "node:process";

const NAMES = [
  "AbortController",
  "AbortSignal",
  "Headers",
  "Promise",
  "ReadableStream",
  "Request",
  "Response",
  "TextDecoder",
  "TextEncoder",
  "URL",
  "crypto",
  "fetch",
  "setTimeout",
];
const EVENTS = ["SIGINT", "SIGTERM", "uncaughtException", "unhandledRejection"];

const snapshot = () => ({
  ...Object.fromEntries(NAMES.map((name) => [name, globalThis[name]])),
  ...Object.fromEntries(EVENTS.map((name) => [name, process.listenerCount(name)])),
  "console.log": console.log,
  "stdout.write": process.stdout.write,
});
const original = snapshot();

/** The globals and process handlers that have changed since this module was loaded. */
export function changedGlobals() {
  return Object.entries(snapshot()).flatMap(([name, value]) => (value === original[name] ? [] : [name]));
}
