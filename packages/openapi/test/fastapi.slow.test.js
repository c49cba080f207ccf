import { fileURLToPath } from "node:url";
import { launch, requirePrograms } from "@tripod-mcp/harness";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { clientOf, textOf } from "./api.js";

const hasUvicorn = requirePrograms({ "install fastapi, uvicorn and python-multipart from conda-forge": ["uvicorn"] });

describe.skipIf(!hasUvicorn)("FastAPI, by the document that it publishes", () => {
  let program;
  let document;
  let client;
  beforeAll(async () => {
    program = launch(
      { command: "uvicorn", args: ["fastapi_app:app", "--host", "127.0.0.1", "--port", "0"] },
      { cwd: fileURLToPath(new URL(".", import.meta.url)), env: { PYTHONDONTWRITEBYTECODE: "1" } },
    );
    document = `${(await program.printed(/http:\/\/127\.0\.0\.1:\d+(?=\s)/))[0]}/openapi.json`;
    client = await clientOf({ document });
  }, 30_000);
  afterAll(() => program?.stop());

  async function answer(name, args, { call } = client) {
    const result = await call(name, args);
    expect(result.isError, textOf(result)).toBeUndefined();
    return result.structuredContent;
  }

  test("what GET gives can be PUT back", async () => {
    const number = "9007199254740993";
    const booking = await answer("get_booking", { number });
    expect(await answer("put_booking", { number, ...booking })).toEqual({ number, isSame: true });
    expect(await answer("put_booking", { number, ...booking, note: "" })).toEqual({ number, isSame: false });
    expect(client.log).toEqual([]);
  });

  test("a bound field arrives at every depth", async () => {
    const { tenant_id: _outer, follows, ...booking } = await answer("get_booking", { number: 1 });
    const { tenant_id: _inner, ...earlier } = follows;
    const bound = await clientOf({ document, bind: { tenantId: () => "acme" } });
    expect((await answer("put_booking", { number: 1, ...booking, follows: earlier }, bound)).isSame).toBe(true);
  });

  test("parameters, an empty body and an optional file arrive as they were sent", async () => {
    const tags = ["a,b", "c d+é"];
    expect(await answer("search", { tags, "x-trace": "1" })).toEqual({ tags, trace: "1" });
    expect(await answer("sync", {})).toEqual({ force: false });
    const scan = { base64: "AP8=", filename: "ü.png" };
    expect(await answer("add_receipt", { label: "a\nb", scan })).toEqual({ label: "a\nb", scan: ["ü.png", [0, 255]] });
    expect(await answer("add_receipt", { label: "a", scan: null })).toEqual({ label: "a", scan: null });
  });
});
