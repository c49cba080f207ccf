import { once } from "node:events";
import { bullmqTasks } from "@tripod-mcp/bullmq";
import { describe, expect, test } from "vitest";
import { eventually, Modern, textOf } from "./support/callers.js";
import { describeReplicas, gate } from "./support/local-replicas.js";

const ada = new Modern();

describeReplicas("a durable task at a graceful shutdown", (site) => {
  describe.each([false, true])("under around: %s", (isWrapped) => {
    /** Runs `handler` on one worker until `isUnderWay`, shuts that down, calls `meanwhile`, and finishes on another. */
    async function move(handler, { isUnderWay, meanwhile, drainMs = 10_000 }) {
      const start = (worker) =>
        site.start({ tasks: bullmqTasks({ url: site.redis.url }), limits: { drainMs } }, (server) => {
          if (isWrapped) server.around((_ctx, run) => run());
          server.tool("job", { task: { durable: true } }, (_args, ctx) => handler(ctx, worker));
        });
      const first = await start("first");
      const { taskId } = await ada.result(first, "tools/call", { name: "job" });
      await eventually(() => expect(isUnderWay()).toBe(true));
      const closing = first.close();
      await eventually(() => expect(ada.ask(first, "tools/list")).rejects.toThrow());
      await meanwhile?.();
      await closing;
      return textOf(await ada.taskIn("completed", await start("second"), taskId));
    }

    const order = (effects, charge, ship) => async (ctx, worker) => {
      const step = (key, wait) => ctx.once(key, () => effects.push(`${key} on ${worker}`) && wait(ctx, worker));
      await step("charge", charge);
      try {
        await step("ship", ship);
      } catch (error) {
        effects.push("refund");
        throw error;
      }
      return "shipped";
    };

    test("runs no catch when it moves before a step", async () => {
      const [effects, charged] = [[], gate()];
      const handler = order(effects, () => charged, String);
      expect(await move(handler, { isUnderWay: () => effects.length === 1, meanwhile: charged.open })).toBe("shipped");
      expect(effects).toEqual(["charge on first", "ship on second"]);
    });

    test("runs no catch when its step is aborted at drainMs", async () => {
      const effects = [];
      const ship = ({ signal }, worker) =>
        worker === "first" && once(signal, "abort").then(() => signal.throwIfAborted());
      const handler = order(effects, String, ship);
      expect(await move(handler, { isUnderWay: () => effects.length === 2, drainMs: 0 })).toBe("shipped");
      expect(effects).toEqual(["charge on first", "ship on first", "ship on second"]);
    });

    test("finishes the steps of a catch, since another worker would try the failed step again", async () => {
      const [effects, refunded] = [[], gate()];
      const handler = async (ctx, worker) => {
        try {
          await ctx.once("ship", () =>
            worker === "first" ? Promise.reject(new Error("No van")) : effects.push("ship"),
          );
          return "shipped";
        } catch {
          await ctx.once("refund", () => effects.push("refund") && refunded);
          await ctx.once("apologize", () => effects.push("apologize"));
          return "refunded";
        }
      };
      const outcome = await move(handler, { isUnderWay: () => effects.length === 1, meanwhile: refunded.open });
      expect([outcome, effects]).toEqual(["refunded", ["refund", "apologize"]]);
    });

    test("starts no new step, and saves those under way, when four go at a time", async () => {
      const [steps, gates] = [[], Array.from({ length: 4 }, gate)];
      const handler = async (ctx, worker) => {
        const lane = async (held, index) => {
          for (const round of [1, 2, 3])
            await ctx.once(`${index}.${round}`, async () => {
              steps.push({ key: `${index}.${round}`, worker });
              await held;
            });
        };
        return Promise.all(gates.map(lane)).then(() => "done");
      };
      // Under `around` the steps take turns.
      const underWay = isWrapped ? 1 : 4;
      const meanwhile = () => gates.map((each) => each.open());
      expect(await move(handler, { isUnderWay: () => steps.length === underWay, meanwhile })).toBe("done");
      expect(steps.filter(({ worker }) => worker === "first")).toHaveLength(underWay);
      expect([steps.length, new Set(steps.map(({ key }) => key)).size]).toEqual([12, 12]);
    });

    test("lets a step finish that has steps of its own", async () => {
      const [effects, held] = [[], gate()];
      const handler = async (ctx, worker) => {
        const note = (key) => void effects.push(`${key} on ${worker}`);
        await ctx.once("outer", async () => {
          note("outer");
          await held;
          await ctx.once("inner", () => note("inner"));
        });
        await ctx.once("next", () => note("next"));
        return "done";
      };
      expect(await move(handler, { isUnderWay: () => effects.length === 1, meanwhile: held.open })).toBe("done");
      expect(effects).toEqual(["outer on first", "inner on first", "next on second"]);
    });
  });
});
