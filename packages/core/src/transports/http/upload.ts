import type { Limits } from "../../dispatch/limits.ts";
import type { Room } from "../../dispatch/room.ts";
import { type Rejection, refusal, tooLargeRejection } from "../../protocol/rejections.ts";
import { GrowingBuffer } from "../../util/growing-buffer.ts";
import type { BodyReceiver } from "./exchange.ts";
import type { Reply, Wait } from "./reply.ts";

/** A body up to this size costs about as much as its connection, and is not counted while it arrives. */
const SMALL_BODY = 16 * 1024;
const BROKEN_BODY = refusal("malformed", "The body ended early", "body");

/** Whoever a body is read for. */
export interface UploadSettings {
  readonly limits: Limits;
  readonly room: Room;
  readonly slowBody: Rejection;
  /** Must not throw. */
  receive(reply: Reply, body: Uint8Array): void;
}

/** A body on its way in. It is charged as it arrives, to the token's subject, since `rateKey` needs the whole request. */
export class Upload extends GrowingBuffer implements BodyReceiver, Wait {
  isOpen = true;
  readonly #settings: UploadSettings;
  readonly #reply: Reply;
  readonly #expected: number;
  #charged = 0;

  constructor(settings: UploadSettings, reply: Reply) {
    super();
    this.#settings = settings;
    this.#reply = reply;
    this.#expected = Number(reply.header("content-length") ?? Number.NaN);
  }

  get isSmall(): boolean {
    return this.#expected <= SMALL_BODY;
  }

  ifLate(): Rejection {
    return this.#settings.slowBody;
  }

  start(): void {
    this.#reply.await(this);
    if (!Number.isNaN(this.#expected)) this.#admits(this.#expected, this.#expected);
    this.#reply.exchange.readBody(this);
  }

  override push(chunk: Uint8Array): void {
    if (!this.isOpen) return;
    const size = this.size + chunk.length;
    // A framework may have inflated the body past its declared length.
    const most = size <= this.#expected ? this.#expected : this.#settings.limits.bodyBytes;
    const capacity = this.capacityFor(chunk.length, most);
    if (!this.#admits(size, capacity)) return;
    if (capacity > SMALL_BODY) this.#charge(capacity);
    super.push(chunk, most);
  }

  end(last?: Uint8Array): void {
    // A small body that comes whole has been admitted by its declared length.
    const isWhole = last?.length === this.#expected && this.size === 0 && this.isSmall;
    if (last && !isWhole) this.push(last);
    if (!this.isOpen) return;
    const bytes = isWhole ? last : this.bytes;
    this.close();
    this.#settings.receive(this.#reply, bytes);
  }

  fail(): void {
    if (this.isOpen) this.#reply.refuse(BROKEN_BODY);
  }

  close(): void {
    this.isOpen = false;
    this.clear();
    this.#charge(0);
  }

  /** Refuses the request, which closes this, unless a body of that size can be held. */
  #admits(size: number, capacity: number): boolean {
    const { limits, room } = this.#settings;
    const more = capacity - this.#charged;
    if (size > limits.bodyBytes) this.#reply.refuse(tooLargeRejection(limits.bodyBytes));
    else if (capacity > SMALL_BODY && more > 0 && !room.memory.hasRoom(this.#reply.caller, more))
      this.#reply.refuse(room.refuseMessage(size));
    return this.isOpen;
  }

  #charge(amount: number): void {
    if (amount === this.#charged) return;
    const { room } = this.#settings;
    room.discarded(this.#charged);
    room.memory.add(this.#reply.caller, amount - this.#charged);
    this.#charged = amount;
  }
}
