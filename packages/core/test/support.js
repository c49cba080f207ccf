import { toStandardJsonSchema } from "@valibot/to-json-schema";
import { createServer, testClient } from "../dist/index.js";

export const valibot = toStandardJsonSchema;

/** A raw JSON Schema for an object. */
export const object = (properties, rest) => ({ type: "object", properties, ...rest });

export function makeServer(options) {
  return createServer({ name: "unit", version: "1.0.0", onError() {}, log: "error", ...options });
}

/** A client of a server whose one tool is "run". */
export function clientOfTool(definition, handler, { server: serverOptions, ...clientOptions } = {}) {
  const server = makeServer(serverOptions);
  server.tool("run", definition, handler);
  return testClient(server, clientOptions);
}

/** The arguments that a handler gets for those that were sent. The tool is read-only, unless `annotations` are given. */
export async function received(input, sent, { annotations = { readOnlyHint: true }, ...server } = {}) {
  let got;
  const handler = (args) => {
    got = args;
    return "";
  };
  await clientOfTool({ input, annotations }, handler, { server }).call("run", sent);
  return got;
}

/** What a client gets for the value that a handler returns. */
export async function delivered(output, returned) {
  return (await clientOfTool({ output }, () => returned).call("run")).output;
}
