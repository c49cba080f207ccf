import type { Listener } from "../../backplane/channels.ts";
import type { InFlight, Ongoing } from "../../dispatch/in-flight.ts";
import { errorMessage } from "../../jsonrpc/message.ts";
import { failureRejection, type Rejection } from "../../protocol/rejections.ts";
import { readSession } from "../../protocol/session.ts";
import type { Kernel } from "../../server/kernel.ts";
import { LineReader } from "../../transports/duplex/line-reader.ts";
import { decodeUtf8, encodeUtf8, fromBase64 } from "../../util/bytes.ts";
import type { Membership } from "../../util/pending-set.ts";
import type { Reservation } from "../../util/shares.ts";
import { inBackground, type Timer } from "../../util/timers.ts";
import type { Note, OwedIds, PostNote, StreamLink, StreamStatus } from "./link.ts";

const REPLICA_LOST = failureRejection("The replica that ran this call can no longer be reached (limits.taskLeaseMs)");

type Parts = Pick<Kernel, "admission" | "channels" | "limits" | "served">;
type Stream = StreamLink & { readonly inFlight: InFlight; readonly caller: string | undefined };

/** Listens, for one event stream, to its POSTs that run on other replicas. */
export class RemotePosts implements Listener {
  readonly #parts: Parts;
  readonly #stream: Stream;
  readonly #open = new Map<string, RemotePost>();

  constructor(parts: Parts, stream: Stream) {
    this.#parts = parts;
    this.#stream = stream;
  }

  hear(message: unknown): StreamStatus {
    const { post, note } = message as PostNote;
    if (note.kind !== "open") {
      const known = this.#open.get(post);
      known?.hear(note);
      return { isOpen: known !== undefined };
    }
    const { channels } = this.#parts;
    const stream = this.#stream;
    const onEnd = (wasStopped: boolean): void => {
      this.#open.delete(post);
      if (wasStopped) channels.backplane.inBackground(channels.send(note.onStop, post));
    };
    if (note.ids.length > 0) this.#open.set(post, new RemotePost(this.#parts, stream, note.ids, onEnd));
    return { isOpen: true, session: stream.session?.id, isDraining: stream.isDraining };
  }
}

/** Stands for a POST that runs on another replica. Shutdown waits for it, and its requests get an error if its replica falls silent. */
class RemotePost implements Ongoing {
  readonly #parts: Parts;
  readonly #stream: Stream;
  readonly #ids: OwedIds;
  readonly #onEnd: (wasStopped: boolean) => void;
  readonly #reader = new LineReader(Infinity);
  /** This holds the bytes of a line that is not yet whole. */
  readonly #reservation: Reservation;
  readonly #membership: Membership;
  #heartbeatTimeout: Timer | undefined;
  #isOver = false;

  constructor(parts: Parts, stream: Stream, ids: OwedIds, onEnd: (wasStopped: boolean) => void) {
    this.#parts = parts;
    this.#stream = stream;
    this.#ids = ids;
    this.#reservation = parts.admission.memory.reserve(stream.caller);
    this.#onEnd = onEnd;
    stream.attach(this);
    this.#membership = stream.inFlight.calls.add(this);
    this.#expectHeartbeat();
  }

  hear(note: Exclude<Note, { kind: "open" }>): void {
    this.#expectHeartbeat();
    if (note.kind === "piece") {
      this.#take(note.base64 ? fromBase64(note.base64) : encodeUtf8(note.text ?? ""));
      if (note.isLast) this.#end(false);
    } else {
      const session = readSession(note.session, this.#parts.served);
      if (session && note.kind === "begin") this.#stream.begin(session);
      else if (session && note.kind === "settle") this.#stream.settle(session, note.isAccepted);
    }
  }

  stop(reason: Rejection): void {
    if (this.#end(true)) for (const id of this.#ids) this.#stream.write(errorMessage(id, reason));
  }

  #take(bytes: Uint8Array | undefined): void {
    if (!bytes?.length) return;
    const { caller } = this.#stream;
    const refused = this.#parts.admission.memory.refuseResponse(caller, bytes.length, 1, this.#reservation.size);
    if (refused) {
      this.stop(refused);
      return;
    }
    this.#reservation.grow(bytes.length);
    this.#reader.push(bytes);
    for (let line = this.#reader.next(); line instanceof Uint8Array && !this.#isOver; line = this.#reader.next()) {
      this.#reservation.shrink(line.length + 1);
      this.#stream.write(decodeUtf8(line));
    }
  }

  #expectHeartbeat(): void {
    clearTimeout(this.#heartbeatTimeout);
    this.#heartbeatTimeout = inBackground(setTimeout(() => this.stop(REPLICA_LOST), this.#parts.limits.taskLeaseMs));
  }

  #end(wasStopped: boolean): boolean {
    if (this.#isOver) return false;
    this.#isOver = true;
    clearTimeout(this.#heartbeatTimeout);
    this.#reservation.release();
    this.#stream.detach(this);
    this.#membership.end();
    this.#onEnd(wasStopped);
    return true;
  }
}
