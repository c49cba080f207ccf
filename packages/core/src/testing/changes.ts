import type { TestConnection } from "./connection.ts";
import type { MemoryExchange, Received } from "./memory-exchange.ts";
import type { TestChange } from "./types.ts";

const LISTS = { toolsListChanged: true, promptsListChanged: true, resourcesListChanged: true };

/** Listens for as long as `work` runs, so that no test can leave a stream open. */
export async function changesDuring(
  connection: TestConnection,
  uris: readonly string[],
  work: (changes: readonly TestChange[]) => unknown,
): Promise<TestChange[]> {
  const changes: TestChange[] = [];
  const stream = await (connection.revision.modern ? listen : openGetStream)(connection, uris);
  stream.onMessage = (message) => changes.push(...changeIn(message));
  try {
    await work(changes);
    return changes;
  } finally {
    stream.hangUp();
  }
}

async function listen(connection: TestConnection, uris: readonly string[]): Promise<MemoryExchange> {
  const sent = connection.request("subscriptions/listen", { notifications: { ...LISTS, resourceSubscriptions: uris } });
  await connection.expect(sent, "notifications/subscriptions/acknowledged");
  return sent.exchange;
}

async function openGetStream(connection: TestConnection, uris: readonly string[]): Promise<MemoryExchange> {
  await connection.open();
  for (const uri of uris) await connection.expect(connection.request("resources/subscribe", { uri }));
  const exchange = connection.get();
  await exchange.started;
  if (exchange.status !== 200) await connection.expect({ label: "GET", exchange });
  return exchange;
}

function changeIn({ method = "", params }: Received): TestChange[] {
  if (method === "notifications/resources/updated") return [params?.uri as string];
  return /^notifications\/(\w+)\/list_changed$/.exec(method)?.slice(1) ?? [];
}
