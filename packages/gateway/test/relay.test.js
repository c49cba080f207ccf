import { testClient } from "@tripod-mcp/node";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { clientOf, ERAS, eventually, gateway, json, program, startShop } from "./support/index.js";

const UPSTREAMS = ["stdio", "http"].flatMap((transport) => ERAS.map((era) => [era, transport]));

describe.for(UPSTREAMS)("a %s upstream on %s", ([era, transport]) => {
  let shop;
  let server;
  let observer;
  beforeAll(async () => {
    shop = transport === "http" ? await startShop(era) : undefined;
    server = gateway(shop ? { url: shop.url } : program("shop.js", "stdio", era));
    observer = testClient(server, { capabilities: {} });
    await observer.list("tools");
  });
  afterAll(async () => {
    await observer.close();
    await shop?.stop();
  });

  describe.for(ERAS)("and a %s caller", (version) => {
    test("each of many callers gets its own questions, and each effect happens once", async () => {
      const ids = [1, 2, 3, 4].map((number) => `${version}-${number}`);
      const ordering = ids.map(async (id) => {
        const client = clientOf(server, { version, answers: { form: { size: `size-${id}` }, confirm: true } });
        expect((await client.call("order", { id })).text).toBe(`${id} in size-${id}`);
        expect(client.questions.map(({ message }) => message)).toEqual([`Size of ${id}?`, `Order ${id}?`]);
        expect(client.progress).toEqual([{ progress: 1, total: 1, message: `Charging ${id}` }]);
      });
      await Promise.all(ordering);
      const counts = await json(observer, "counts");
      for (const id of ids) expect([counts[`reserved ${id}`], counts[`charged ${id}`]]).toEqual([1, 1]);
    });

    test("a caller who cannot be asked is told so, and holds nobody up", async () => {
      await expect(clientOf(server, { version, capabilities: {} }).call("late")).rejects.toMatchObject({
        code: -32021,
      });
      expect((await clientOf(server, { version, answers: { confirm: false } }).call("late")).text).toBe("false");
    });

    test("prompts, resources, completion, errors and mirrored headers pass", async () => {
      const client = clientOf(server, { version, answers: { confirm: true } });
      expect((await client.prompt("advise", { tone: "calm" })).text).toBe("Be calm");
      expect(await client.complete("advise", "tone", "b")).toEqual(["brisk"]);
      expect(await client.complete("shop://{shelf}", "shelf", "b")).toEqual(["bottom"]);
      expect((await client.read("shop://stock")).text).toBe("7");
      expect((await client.read("shop://top")).text).toBe("Shelf top");
      const code = version === ERAS[0] ? -32602 : -32002;
      await expect(client.read("shop://none")).rejects.toMatchObject({ code });
      await expect(client.call("refuse")).rejects.toMatchObject({ code: -31999, data: { left: 0 } });
      expect((await client.call("region", { region: "eu" })).text).toBe("eu");
    });

    test("changes to resources and lists pass", async () => {
      const client = clientOf(server, { version });
      const id = `added_${version}`;
      const work = async (changes) => {
        await eventually(async () => {
          await observer.call("touch");
          expect(changes).toContain("shop://stock");
        });
        await observer.call("grow", { id });
        await eventually(() => expect(changes).toContain("tools"));
      };
      await client.listen(work, { uris: ["shop://stock"] });
      expect((await client.call(id)).text).toBe(id);
    });
  });

  test.for(ERAS)("a %s caller's cancellation passes", async (version) => {
    const cancelling = new AbortController();
    const options = { signal: cancelling.signal, onProgress: () => cancelling.abort() };
    await expect(clientOf(server, { version }).call("hang", { id: version }, options)).rejects.toThrow();
    await eventually(async () =>
      expect(await json(observer, "counts")).toMatchObject({ [`began ${version}`]: 1, [`cancelled ${version}`]: 1 }),
    );
    expect((await clientOf(server, { version, answers: { confirm: true } }).call("late")).text).toBe("true");
  });
});
