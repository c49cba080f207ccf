import { connect, type Socket } from "node:net";
import { onEachConnection } from "./drivers.ts";
import { listenRequest } from "./requests.ts";

const { headers, body } = listenRequest();
const HEAD = Object.entries({ ...headers, "content-length": body.length })
  .map(([name, value]) => `${name}: ${value}\r\n`)
  .join("");
const PATIENCE_MS = 30_000;

/** A `subscriptions/listen` stream on a bare socket, since an HTTP client would be slower than the server. */
export class Listener {
  readonly #socket: Socket;
  #received = "";
  #failure: string | undefined;
  #onNews = () => {};

  constructor({ hostname, port, host, pathname }: URL) {
    const fail = (reason: string) => {
      this.#failure ??= reason;
      this.#onNews();
    };
    this.#socket = connect(Number(port), hostname)
      .setEncoding("latin1")
      .on("error", ({ message }) => fail(message))
      .on("close", () => fail("the connection closed"))
      .on("data", (text) => {
        this.#received += text;
        if (/^HTTP\/1\.1 [^2]/.test(this.#received)) fail("it was refused");
        else this.#onNews();
      });
    this.#socket.write(`POST ${pathname} HTTP/1.1\r\nhost: ${host}\r\n${HEAD}\r\n${body}`);
  }

  /** Resolves once a notification with this method has come. */
  hears(method: string): Promise<void> {
    let timer: NodeJS.Timeout;
    return new Promise<void>((resolve, reject) => {
      const giveUp = (reason: string) => reject(new Error(`A listener got no ${method}: ${reason}\n${this.#received}`));
      timer = setTimeout(giveUp, PATIENCE_MS, "it timed out");
      this.#onNews = () => {
        if (this.#received.includes(`"${method}"`)) resolve();
        else if (this.#failure) giveUp(this.#failure);
      };
      this.#onNews();
    }).finally(() => clearTimeout(timer));
  }

  /** With a reset, since orderly closes would use up the ports. */
  drop(): void {
    this.#socket.resetAndDestroy();
  }
}

/** Opens streams, and hands each over once the server has acknowledged it. */
export function openListeners(url: URL, count: number, onOpen: (listener: Listener) => void): Promise<void> {
  let left = count;
  return onEachConnection(
    () => left-- > 0,
    async () => {
      const listener = new Listener(url);
      await listener.hears("notifications/subscriptions/acknowledged");
      onOpen(listener);
    },
  );
}

export function openAndDrop(url: URL, count: number): Promise<void> {
  return openListeners(url, count, (listener) => listener.drop());
}
