import { randomUUID } from "node:crypto";

/** Helpers for the server in servers/features, whose handlers perform the steps that a case sends. */

export const CAN_ANSWER = { elicitation: { form: {}, url: {} }, sampling: {}, roots: {} };
export const WITH_TASKS = { ...CAN_ANSWER, extensions: { "io.modelcontextprotocol/tasks": {} } };
export const SURE = ["confirm", "Sure?"];
export const ACCEPT = { action: "accept" };
export const SUBSCRIPTION_ID = "io.modelcontextprotocol/subscriptionId";
export const LOG_LEVEL = "io.modelcontextprotocol/logLevel";

/** The params of a `tools/call` that performs steps. It asks for progress. */
export function running(steps, name = "run") {
  return { name, arguments: { steps }, _meta: { progressToken: "p" } };
}

/** What the steps gave, from the response to a tool, a prompt or a resource. */
export function valuesOf(response) {
  const { content, messages, contents } = response?.result ?? {};
  const block = content?.[0] ?? messages?.[0].content ?? contents?.[0];
  if (block === undefined) throw new Error(`Expected a finished call, and got ${JSON.stringify(response)}`);
  return JSON.parse(block.text);
}

export const notification = (method, params) => ({ jsonrpc: "2.0", method, params });
export const cancellation = (requestId) => notification("notifications/cancelled", { requestId });
export const answer = ({ id }, result) => ({ jsonrpc: "2.0", id, result });

/** Any number of new marks, to destructure. A handler reaches one with the steps `mark`, `reached` and `count`. */
export function* marksOf(perform) {
  for (;;) {
    const name = randomUUID();
    yield {
      toJSON: () => name,
      set: () => perform([["mark", name]]),
      reached: () => perform([["reached", name]]),
      count: async () => (await perform([["count", name]]))[0],
    };
  }
}
