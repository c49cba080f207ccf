import { once } from "node:events";
import { createServer } from "node:net";

/** For a program that cannot take port 0, or that must come back on the same port. */
export async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}
