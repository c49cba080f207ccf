import { createSocket } from "node:dgram";
import dns from "node:dns/promises";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { resolveByDns } from "../src/connect.ts";

const [A, AAAA] = [1, 28];
const HEADER_BYTES = 12;

/** Makes the process ask a name server on loopback, which answers from `records`, by type. */
async function useNameServer(records) {
  const socket = createSocket("udp4").on("message", (query, { port, address }) => {
    const question = query.subarray(HEADER_BYTES, query.indexOf(0, HEADER_BYTES) + 5);
    const type = question.at(-3);
    const data = records[type];
    const header = [query[0], query[1], 0x81, 0x80, 0, 1, 0, data ? 1 : 0, 0, 0, 0, 0];
    const answer = data ? [0xc0, HEADER_BYTES, 0, type, 0, 1, 0, 0, 0, 0, 0, data.length, ...data] : [];
    socket.send(Buffer.from([...header, ...question, ...answer]), port, address);
  });
  await once(socket.bind(0, "127.0.0.1"), "listening");
  const before = dns.getServers();
  dns.setServers([`127.0.0.1:${socket.address().port}`]);
  onTestFinished(() => {
    dns.setServers(before);
    socket.close();
  });
}

test.for([
  [{ [A]: [127, 0, 0, 9], [AAAA]: [...Array(15).fill(0), 1] }, ["127.0.0.9", "::1"]],
  [{ [A]: [127, 0, 0, 9] }, ["127.0.0.9"]],
  [{}, []],
])("the default resolver gives the A and AAAA records that there are (%#)", async ([records, addresses]) => {
  await useNameServer(records);
  expect(await resolveByDns("localhost")).toEqual(addresses);
});
