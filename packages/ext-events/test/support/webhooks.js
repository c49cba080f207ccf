import { randomBytes } from "node:crypto";
import { afterAll, beforeAll } from "vitest";
import { start } from "./local.js";
import { RESOLVED, startReceiver } from "./receiver.js";

export const newSecret = (bytes = 32) => `whsec_${randomBytes(bytes).toString("base64")}`;
export const SECRET = newSecret();
export const isEvent = ({ body }) => body.eventId !== undefined;

/** Gives a suite a receiver, and `startWith`, which is `start` with webhooks that can reach it. */
export function useReceiver() {
  const receiver = {};
  beforeAll(async () => void Object.assign(receiver, await startReceiver()));
  afterAll(() => receiver.stop());

  async function startWith({ webhooks, options, ...rest } = {}) {
    const settings = {
      ca: receiver.ca,
      resolve: async () => [RESOLVED],
      allowedRanges: ["127.0.0.0/8"],
      retryDelaysMs: [10, 10],
    };
    const local = await start({ ...rest, options: { ...options, webhooks: { ...settings, ...webhooks } } });
    const subscribe = ({ url }, { secret = SECRET, ...params } = {}, how) =>
      local.ask("subscribe", { delivery: { mode: "webhook", url, secret }, ...params }, how);
    return { ...local, subscribe };
  }
  return { receiver, startWith };
}
