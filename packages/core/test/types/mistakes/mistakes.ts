// Each line that ends in a comment must fail to compile, with an error that holds the comment's words.
import { createServer, defineTool } from "@tripod-mcp/core";
import { z } from "zod";

const server = createServer({ name: "types", version: "1.0.0" });
const shape = { id: z.string() };
const output = z.object({ total: z.number() });

server.tool("a", { input: { id: z.string() } }, () => ""); // in z.object(
server.tool("b", { input: shape }, () => ""); // in z.object(
server.tool("c", { input: output, output: shape }, () => ({ id: "" })); // in z.object(
server.prompt("d", { input: shape }, () => ""); // in z.object(
server.resource("x://{id}", { name: "e", input: shape }, () => ""); // in z.object(
defineTool("f", { input: shape }, () => ""); // in z.object(
server.tool("g", { output }, () => ({ content: [{ type: "text", text: "3" }] })); // toolResult(value
server.tool("h", { output }, async () => ({ content: [], structuredContent: { total: 3 } })); // toolResult(value
const rows = [{ id: "a" }];
server.tool("i", {}, () => rows); // give the tool an output schema
server.tool("j", {}, async () => rows); // give the tool an output schema
server.tool("k", {}, async () => ({ rows })); // give the tool an output schema
server.tool("l", { output }, () => "3"); // return its value
server.tool("m", { output }, async () => "3"); // return its value
server.tool("n", { output }, async () => ({ total: "3" })); // total
