import type { Listener } from "../../backplane/channels.ts";
import type { InFlight, Ongoing } from "../../dispatch/in-flight.ts";
import { Rejected } from "../../protocol/errors.ts";
import { unavailableRejection } from "../../protocol/rejections.ts";
import { readSession, type Session } from "../../protocol/session.ts";
import type { Kernel } from "../../server/kernel.ts";
import { Pipe } from "../../transports/duplex/pipe.ts";
import { randomId, toBase64 } from "../../util/bytes.ts";
import type { Piece } from "../../util/long-text.ts";
import { ignore } from "../../util/maybe-promise.ts";
import type { Membership } from "../../util/pending-set.ts";
import type { Overflow } from "../../util/send-queue.ts";
import { inBackground, type Timer } from "../../util/timers.ts";
import { type Note, type OwedIds, type PostNote, STREAM_CLOSED, type StreamLink, type StreamStatus } from "./link.ts";

const NO_ANSWER = unavailableRejection("The replica that holds this connection did not answer. Try again shortly");

type Parts = Pick<Kernel, "admission" | "channels" | "limits" | "served">;

/** Reaches the event streams that other replicas hold. Only what is meant for the client crosses: no token or header. */
export class RemoteStreams implements Listener {
  readonly #parts: Parts;
  readonly #inFlight: InFlight;
  /** On this channel a stream's replica names each POST whose calls must stop. */
  readonly #stopChannel: string;
  readonly #byPost = new Map<unknown, RemoteStream>();

  constructor(parts: Parts, inFlight: InFlight) {
    this.#parts = parts;
    this.#inFlight = inFlight;
    this.#stopChannel = parts.channels.backplane.name("http-sse-stop", randomId());
  }

  /** Gives undefined if no replica holds the stream. `ids` are the requests that will be answered through the link. */
  async open(channel: string, ids: OwedIds, caller: string | undefined): Promise<StreamLink | undefined> {
    await this.#parts.channels.listen(this.#stopChannel, this);
    const post = randomId();
    const tell = (note: Note): Promise<StreamStatus | undefined> => this.#tell(channel, { post, note });
    const status = await tell({ kind: "open", ids, onStop: this.#stopChannel });
    if (status === undefined) return undefined;
    const onEnd = (): void => void this.#byPost.delete(post);
    const stream = new RemoteStream(this.#parts, this.#inFlight, { status, caller, tell, onEnd });
    if (ids.length > 0) this.#byPost.set(post, stream);
    return stream;
  }

  hear(post: unknown): void {
    this.#byPost.get(post)?.break();
  }

  /** Gives undefined if the stream is gone. It rejects if that cannot be told. */
  async #tell(channel: string, message: PostNote): Promise<StreamStatus | undefined> {
    const { channels, limits } = this.#parts;
    const timeoutMs = limits.taskLeaseMs;
    const { answers, missing } = await channels.request<StreamStatus | null>(channel, message, { timeoutMs });
    const status = answers.find(Boolean);
    if (status) return status.isOpen ? status : undefined;
    if (answers.length + missing > 0) throw new Rejected(NO_ANSWER);
    channels.backplane.refuseWhileRecovering();
    return undefined;
  }
}

interface RemoteStreamOptions {
  readonly status: StreamStatus;
  readonly caller: string | undefined;
  tell(note: Note): Promise<StreamStatus | undefined>;
  onEnd(): void;
}

/** Links one POST to a stream on another replica. Its lines go a piece at a time, so that none can flood the backplane. */
class RemoteStream implements StreamLink, Ongoing {
  session: Session | undefined;
  readonly isDraining: boolean;
  sessionSent: Promise<unknown> | undefined;
  readonly #parts: Parts;
  readonly #inFlight: InFlight;
  readonly #options: RemoteStreamOptions;
  readonly #pipe: Pipe;
  /** The link is "closed" once its last piece is on its way, or a piece has been lost. */
  #state: "open" | "closed" = "open";
  #membership: Membership | undefined;
  /** This is set while the POST may write more. */
  #post: Ongoing | undefined;
  #heartbeat: Timer | undefined;

  constructor(parts: Parts, inFlight: InFlight, options: RemoteStreamOptions) {
    const { status, caller } = options;
    this.session = readSession(status.session ?? "", parts.served);
    this.isDraining = status.isDraining === true;
    this.#parts = parts;
    this.#inFlight = inFlight;
    this.#options = options;
    this.#pipe = new Pipe((piece, done) => this.#sendPiece(piece).then((status) => done(!status), done), {
      memory: parts.admission.memory,
      caller,
      limit: parts.limits.queuedBytes,
      isSerial: true,
      onDrain: ignore,
      onBroken: () => {
        this.#state = "closed";
        this.#post?.stop(STREAM_CLOSED);
      },
    });
  }

  get buffered(): number {
    return this.#pipe.buffered;
  }

  write(line: string, overflow?: Overflow): boolean {
    return this.#pipe.write(line, overflow);
  }

  begin(session: Session): void {
    this.session = session;
    this.#sendSession({ kind: "begin", session: session.id });
  }

  settle({ id }: Session, isAccepted: boolean): void {
    this.#sendSession({ kind: "settle", session: id, isAccepted });
  }

  attach(post: Ongoing): void {
    this.#post = post;
    this.#membership ??= this.#inFlight.calls.add(this);
    // Three heartbeats fit in the other replica's timeout, so a short outage that loses one does not end the call.
    const beat = (): void =>
      void this.#options.tell({ kind: "piece" }).then((status) => status ?? this.break(), ignore);
    this.#heartbeat = inBackground(setInterval(beat, this.#parts.limits.taskLeaseMs / 3));
  }

  detach(): void {
    if (this.#post === undefined) return;
    this.#post = undefined;
    clearInterval(this.#heartbeat);
    this.#parts.channels.backplane.inBackground(this.#close());
  }

  /** Shutdown stops the calls themselves. It waits for the link only so that their last lines go out. */
  stop(): void {}

  break(): void {
    this.#pipe.break();
  }

  /** The response and the end of the POST travel together, so that a crash between them cannot fail an answered request. */
  async #sendPiece(piece: Piece): Promise<StreamStatus | undefined> {
    // A POST detaches right after it has written its response, and this lets it.
    await undefined;
    const isLast = this.#post === undefined && this.#pipe.buffered === piece.length;
    if (isLast) this.#state = "closed";
    const content = typeof piece === "string" ? { text: piece } : { base64: toBase64(piece) };
    return this.#options.tell({ kind: "piece", ...content, isLast });
  }

  #sendSession(note: Note): void {
    this.sessionSent = this.#options.tell(note).catch(() => this.break());
  }

  /** After a lost piece nothing more is sent, so that the other replica times out and the client gets an error. */
  async #close(): Promise<void> {
    try {
      await this.#pipe.flushed();
      if (this.#state === "open") await this.#options.tell({ kind: "piece", isLast: true });
    } finally {
      this.#membership?.end();
      this.#options.onEnd();
    }
  }
}
