import type { Listener } from "../../backplane/channels.ts";
import type { InFlight, Ongoing } from "../../dispatch/in-flight.ts";
import { Rejected } from "../../protocol/errors.ts";
import { unavailableRejection } from "../../protocol/rejections.ts";
import { readSession, type Session } from "../../protocol/session.ts";
import type { Kernel } from "../../server/kernel.ts";
import { Pipe } from "../../transports/duplex/pipe.ts";
import { randomId, toBase64 } from "../../util/bytes.ts";
import { ignore } from "../../util/maybe-promise.ts";
import type { Membership } from "../../util/pending-set.ts";
import type { Overflow } from "../../util/send-queue.ts";
import { finishesWithin, inBackground, type Timer } from "../../util/timers.ts";
import { type Note, type OwedIds, type Receipt, type Relayed, STREAM_CLOSED, type StreamLink } from "./sse-link.ts";

const NO_RECEIPT = unavailableRejection("The replica that holds this connection did not answer. Try again shortly");

type Parts = Pick<Kernel, "admission" | "limits" | "served" | "sessions">;

/** Reaches the event streams that other replicas hold. Only what is meant for the client crosses: no token or header. */
export class Relay implements Listener {
  readonly #parts: Parts;
  readonly #inFlight: InFlight;
  readonly #inbox: string;
  readonly #awaited = new Map<number, (receipt: Receipt) => void>();
  readonly #links = new Map<string, RemoteLink>();
  #lastNumber = 0;

  constructor(parts: Parts, inFlight: InFlight) {
    this.#parts = parts;
    this.#inFlight = inFlight;
    this.#inbox = parts.sessions.channels.backplane.name("sse-receipts", randomId());
  }

  /** Undefined if no replica holds the stream. `ids` are the requests that will be answered through the link. */
  async open(channel: string, ids: OwedIds, caller: string | undefined): Promise<StreamLink | undefined> {
    await this.#parts.sessions.channels.listen(this.#inbox, this);
    const post = randomId();
    const tell = (note: Note): Promise<Receipt | undefined> => this.#tell(channel, post, note);
    const receipt = await tell({ kind: "open", ids });
    if (receipt === undefined) return undefined;
    const onEnd = (): void => void this.#links.delete(post);
    const link = new RemoteLink(this.#parts, this.#inFlight, { receipt, caller, tell, onEnd });
    if (ids.length > 0) this.#links.set(post, link);
    return link;
  }

  hear(message: unknown): void {
    const receipt = message as Receipt;
    if (receipt.number === undefined) this.#links.get(receipt.post)?.break();
    else this.#awaited.get(receipt.number)?.(receipt);
  }

  /** Undefined if the stream is gone. It rejects if that cannot be told. */
  async #tell(channel: string, post: string, note: Note): Promise<Receipt | undefined> {
    const { channels } = this.#parts.sessions;
    const number = ++this.#lastNumber;
    const answered = new Promise<Receipt>((resolve) => this.#awaited.set(number, resolve));
    try {
      if (!(await channels.send(channel, { note, post, replyTo: this.#inbox, number } satisfies Relayed))) {
        channels.backplane.refuseWhileRecovering();
        return undefined;
      }
      if (!(await finishesWithin(this.#parts.limits.taskLeaseMs, answered.then(ignore))))
        throw new Rejected(NO_RECEIPT);
      const receipt = await answered;
      return receipt.isOpen ? receipt : undefined;
    } finally {
      this.#awaited.delete(number);
    }
  }
}

interface LinkOptions {
  readonly receipt: Receipt;
  readonly caller: string | undefined;
  tell(note: Note): Promise<Receipt | undefined>;
  onEnd(): void;
}

/** One POST's way to a stream on another replica. Its lines go a piece at a time, so none can flood the backplane. */
class RemoteLink implements StreamLink, Ongoing {
  session: Session | undefined;
  readonly isDraining: boolean;
  told: Promise<unknown> | undefined;
  readonly #parts: Parts;
  readonly #inFlight: InFlight;
  readonly #options: LinkOptions;
  readonly #pipe: Pipe;
  #membership: Membership | undefined;
  #post: Ongoing | undefined;
  #heartbeat: Timer | undefined;
  #isBroken = false;

  constructor(parts: Parts, inFlight: InFlight, options: LinkOptions) {
    const { receipt, caller, tell } = options;
    this.session = readSession(receipt.session ?? "", parts.served);
    this.isDraining = receipt.isDraining === true;
    this.#parts = parts;
    this.#inFlight = inFlight;
    this.#options = options;
    const onBroken = (): void => {
      this.#isBroken = true;
      this.#post?.stop(STREAM_CLOSED);
    };
    this.#pipe = new Pipe(
      (piece, done) =>
        tell({ kind: "piece", ...(typeof piece === "string" ? { text: piece } : { base64: toBase64(piece) }) }).then(
          (taken) => done(!taken),
          done,
        ),
      { memory: parts.admission.memory, caller, limit: parts.limits.queuedBytes, onDrain: ignore, onBroken },
    );
  }

  get buffered(): number {
    return this.#pipe.buffered;
  }

  write(line: string, overflow?: Overflow): boolean {
    return this.#pipe.write(line, overflow);
  }

  begin(session: Session): void {
    this.session = session;
    this.#inform({ kind: "begin", session: session.id });
  }

  settle({ id }: Session, isAccepted: boolean): void {
    this.#inform({ kind: "settle", session: id, isAccepted });
  }

  attach(post: Ongoing): void {
    this.#post = post;
    this.#membership ??= this.#inFlight.calls.add(this);
    // Three heartbeats fit in a lease, so a short outage that loses one does not end the call.
    const beat = (): void => void this.#options.tell({ kind: "piece" }).then((taken) => taken ?? this.break(), ignore);
    this.#heartbeat = inBackground(setInterval(beat, this.#parts.limits.taskLeaseMs / 3));
  }

  detach(): void {
    if (this.#post === undefined) return;
    this.#post = undefined;
    clearInterval(this.#heartbeat);
    this.#parts.sessions.channels.backplane.inBackground(this.#close());
  }

  /** Shutdown stops the calls themselves. It waits on the link only so that their last lines go out. */
  stop(): void {}

  break(): void {
    this.#pipe.break();
  }

  #inform(note: Note): void {
    this.told = this.#options.tell(note).catch(() => this.break());
  }

  async #close(): Promise<void> {
    try {
      await this.#pipe.flushed();
      // After a lost piece the lease is left to run out, so that the client gets an error.
      if (!this.#isBroken) await this.#options.tell({ kind: "close" });
    } finally {
      this.#membership?.end();
      this.#options.onEnd();
    }
  }
}
