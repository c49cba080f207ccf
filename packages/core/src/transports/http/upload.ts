import type { Limits } from "../../dispatch/limits.ts";
import type { MemoryBudget } from "../../dispatch/memory-budget.ts";
import { type ParsedMessage, parseMessage } from "../../jsonrpc/parse.ts";
import { parseErrorRejection, type Rejection, refusal, tooLargeRejection } from "../../protocol/rejections.ts";
import type { Decoded } from "../../util/bytes.ts";
import { GrowingBuffer } from "../../util/growing-buffer.ts";
import { quote } from "../../util/json.ts";
import type { Reservation } from "../../util/shares.ts";
import type { BodyReceiver } from "./exchange.ts";
import type { Reply, Wait } from "./reply.ts";

/** A body up to this size costs about as much as its connection, and is not counted while it arrives. */
export const SMALL_BODY = 16 * 1024;
/**
 * While no more than this part of the memory is taken, a body is charged whole from its start, so that it can be gathered
 * without copies. Past it, a client has to send the bytes that it is charged for.
 */
const PLENTY = 1 / 4;
const BROKEN_BODY = refusal("malformed", "The body ended early", "body");

export type MessageHandler = (reply: Reply, parsed: ParsedMessage) => void;

interface UploadSettings {
  readonly limits: Limits;
  readonly memory: MemoryBudget;
}

/**
 * The body of a POST on its way in, which is parsed once it is whole. It is charged to the token's subject,
 * since `rateKey` needs the whole request.
 */
export class Upload extends GrowingBuffer implements BodyReceiver, Wait {
  isOpen = true;
  isReserved = false;
  readonly #settings: UploadSettings;
  readonly #reply: Reply;
  readonly #onMessage: MessageHandler;
  readonly #expected: number;
  /** A small body needs no reservation. */
  #reservation: Reservation | undefined;

  constructor(settings: UploadSettings, reply: Reply, onMessage: MessageHandler) {
    super();
    this.#settings = settings;
    this.#reply = reply;
    this.#onMessage = onMessage;
    this.#expected = Number(reply.header("content-length") ?? Number.NaN);
  }

  get isSmall(): boolean {
    return this.#expected <= SMALL_BODY;
  }

  ifLate(): Rejection {
    const { bodyTimeoutMs } = this.#settings.limits;
    return refusal("too-slow", `The body did not arrive within ${bodyTimeoutMs} ms (limits.bodyTimeoutMs)`);
  }

  start(): void {
    this.#reply.await(this);
    const expected = this.#expected;
    const { memory } = this.#settings;
    const isAdmitted = !Number.isNaN(expected) && this.#admits(expected, expected);
    this.isReserved = isAdmitted && !this.isSmall && memory.total + expected <= memory.limit * PLENTY;
    if (this.isReserved) this.#reserve(expected);
    this.#reply.exchange.readBody(this);
  }

  override push(chunk: Uint8Array): void {
    if (!this.isOpen) return;
    if (this.isReserved && chunk.length < this.#expected) this.growTo(this.#expected);
    const size = this.size + chunk.length;
    // A framework may have inflated the body past its declared length.
    const most = size <= this.#expected ? this.#expected : this.#settings.limits.bodyBytes;
    const capacity = this.capacityFor(chunk.length, most);
    if (!this.#admits(size, capacity)) return;
    if (capacity > SMALL_BODY) this.#reserve(capacity);
    super.push(chunk, most);
  }

  end(last?: Uint8Array | Decoded): void {
    // A body that comes decoded, or small and whole, has been admitted by its declared length.
    const isDecoded = last !== undefined && !ArrayBuffer.isView(last);
    const isWhole = isDecoded || (last?.length === this.#expected && this.size === 0 && this.isSmall);
    if (last && !isWhole) this.push(last);
    if (!this.isOpen) return;
    const body = isWhole ? last : this.bytes;
    this.close();
    try {
      this.#parse(body);
    } catch (error) {
      this.#reply.refuseFor(error);
    }
  }

  fail(): void {
    if (this.isOpen) this.#reply.refuse(BROKEN_BODY);
  }

  close(): void {
    this.isOpen = false;
    this.clear();
    if (this.#reservation) this.#settings.memory.countGarbage(this.#reservation.size);
    this.#reservation?.release();
  }

  #parse(body: Uint8Array | Decoded): void {
    const reply = this.#reply;
    const { limits, memory } = this.#settings;
    const parsed = parseMessage(body, limits.jsonDepth, memory, reply.caller);
    if (parsed.kind === "parsed") this.#onMessage(reply, parsed);
    else if (parsed.kind === "no-room") reply.refuse(memory.refuseMessage(parsed.cost), parsed.id);
    else {
      const encoding = reply.header("content-encoding");
      const hint = encoding ? `. Content-Encoding ${quote(encoding)} is not supported` : "";
      reply.refuse(parseErrorRejection(parsed.problem + hint));
    }
  }

  /** Says whether a body of that size can be held. If not, it refuses the request, which closes this upload. */
  #admits(size: number, capacity: number): boolean {
    const { limits, memory } = this.#settings;
    const more = capacity - (this.#reservation?.size ?? 0);
    if (size > limits.bodyBytes) this.#reply.refuse(tooLargeRejection(limits.bodyBytes));
    else if (capacity > SMALL_BODY && more > 0 && !memory.hasRoom(this.#reply.caller, more))
      this.#reply.refuse(memory.refuseMessage(size));
    return this.isOpen;
  }

  #reserve(capacity: number): void {
    const { memory } = this.#settings;
    this.#reservation ??= memory.reserve(this.#reply.caller);
    // A buffer that grows leaves its old bytes behind as garbage.
    if (capacity !== this.#reservation.size) memory.countGarbage(this.#reservation.size);
    this.#reservation.resize(capacity);
  }
}
