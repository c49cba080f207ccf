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
import type { Note, OwedIds, Receipt, Relayed, StreamLink } from "./sse-link.ts";

const REPLICA_LOST = failureRejection("The replica that ran this call can no longer be reached (limits.taskLeaseMs)");

type Parts = Pick<Kernel, "admission" | "limits" | "served" | "sessions">;
type Stream = StreamLink & { readonly inFlight: InFlight; readonly caller: string | undefined };

/** The stream's side of the POSTs that run on other replicas. */
export class Visits implements Listener {
  readonly #parts: Parts;
  readonly #stream: Stream;
  readonly #open = new Map<string, Visit>();

  constructor(parts: Parts, stream: Stream) {
    this.#parts = parts;
    this.#stream = stream;
  }

  hear(message: unknown): void {
    const { note, post, replyTo, number } = message as Relayed;
    const stream = this.#stream;
    if (note.kind !== "open") this.#open.get(post)?.hear(note);
    else if (note.ids.length > 0) {
      const onEnd = (wasStopped: boolean): void => {
        this.#open.delete(post);
        if (wasStopped) this.#answer(replyTo, { post, isOpen: false });
      };
      this.#open.set(post, new Visit(this.#parts, stream, note.ids, onEnd));
    }
    const isOpen = note.kind === "open" || this.#open.has(post);
    const details = note.kind === "open" && { session: stream.session?.id, isDraining: stream.isDraining };
    this.#answer(replyTo, { post, number, isOpen, ...details });
  }

  #answer(channel: string, receipt: Receipt): void {
    const { channels } = this.#parts.sessions;
    channels.backplane.inBackground(channels.send(channel, receipt));
  }
}

/** One such POST. Shutdown waits for it, and its requests get an error if its replica falls silent. */
class Visit implements Ongoing {
  readonly #parts: Parts;
  readonly #stream: Stream;
  readonly #ids: OwedIds;
  readonly #onEnd: (wasStopped: boolean) => void;
  readonly #reader = new LineReader(Infinity);
  /** The bytes of a line that is not yet whole. */
  readonly #reservation: Reservation;
  readonly #membership: Membership;
  #lease: Timer | undefined;
  #isOver = false;

  constructor(parts: Parts, stream: Stream, ids: OwedIds, onEnd: (wasStopped: boolean) => void) {
    this.#parts = parts;
    this.#stream = stream;
    this.#ids = ids;
    this.#reservation = parts.admission.memory.reserve(stream.caller);
    this.#onEnd = onEnd;
    stream.attach(this);
    this.#membership = stream.inFlight.calls.add(this);
    this.#renew();
  }

  hear(note: Exclude<Note, { kind: "open" }>): void {
    this.#renew();
    if (note.kind === "close") this.#end(false);
    else if (note.kind === "piece") this.#take(note.base64 ? fromBase64(note.base64) : encodeUtf8(note.text ?? ""));
    else {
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

  #renew(): void {
    clearTimeout(this.#lease);
    this.#lease = inBackground(setTimeout(() => this.stop(REPLICA_LOST), this.#parts.limits.taskLeaseMs));
  }

  #end(wasStopped: boolean): boolean {
    if (this.#isOver) return false;
    this.#isOver = true;
    clearTimeout(this.#lease);
    this.#reservation.release();
    this.#stream.detach(this);
    this.#membership.end();
    this.#onEnd(wasStopped);
    return true;
  }
}
