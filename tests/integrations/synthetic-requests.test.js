import { toNodeHandler } from "@tripod-mcp/node";
import express from "express";
import fastify from "fastify";
import serverless from "serverless-http";
import { describe, expect, onTestFinished, test } from "vitest";
import { bearer, toolCall } from "./requests.js";
import { createPrivateServer } from "./servers/mounted-servers.js";
import { API_KEY } from "./servers/whoami.js";

function mounted() {
  const handler = toNodeHandler(createPrivateServer());
  onTestFinished(handler.close);
  return handler;
}

function invokeAsLambda(app, { method, headers, body }) {
  const requestContext = { identity: { sourceIp: "127.0.0.1" } };
  return serverless(app)({ httpMethod: method, path: "/mcp", headers, body, requestContext }, {});
}

const SENDERS = {
  "serverless-http": (request) => invokeAsLambda(express().all("/mcp", mounted()), request),
  "Fastify's inject": (request) => {
    const handler = mounted();
    const app = fastify().all("/mcp", ({ raw, body }, reply) => handler(raw, reply.hijack().raw, body));
    return app.inject({ ...request, url: "/mcp" });
  },
};

const subjectIn = ({ body }) => JSON.parse(body).result?.structuredContent.subject;

describe.each(Object.entries(SENDERS))("a request that %s makes up", (_name, send) => {
  test("is served", async () => {
    const response = await send(toolCall("whoami", {}, bearer(API_KEY)));
    expect([subjectIn(response), response.headers["content-type"]]).toEqual(["ada", "application/json"]);
  });

  test("has its Origin checked", async () => {
    const response = await send(toolCall("whoami", {}, { ...bearer(API_KEY), origin: "https://other.example.com" }));
    expect(response.statusCode).toBe(403);
  });
});

test("a header that middleware has set counts", async () => {
  const app = express().use((request, _response, next) => {
    Object.assign(request.headers, bearer(request.get("x-api-key")));
    next();
  });
  const response = await invokeAsLambda(app.all("/mcp", mounted()), toolCall("whoami", {}, { "x-api-key": API_KEY }));
  expect(subjectIn(response)).toBe("ada");
});
