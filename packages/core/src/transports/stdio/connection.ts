import type { Call, Outcome } from "../../dispatch/call.ts";
import type { InFlight } from "../../dispatch/in-flight.ts";
import type { AuthInfo } from "../../items/context.ts";
import { parseMessage } from "../../jsonrpc/parse.ts";
import { failureRejection, parseErrorRejection, tooLargeRejection } from "../../protocol/rejections.ts";
import type { Kernel } from "../../server/kernel.ts";
import { DuplexConnection, type Output } from "../duplex/connection.ts";
import { Handshake } from "../duplex/handshake.ts";
import type { Line } from "../duplex/line-reader.ts";

const BLANK = [0x09, 0x0d, 0x20];

/** The one client of a stdio server, in either era. */
export class StdioConnection extends DuplexConnection {
  protected readonly handshake: Handshake;

  constructor(parts: Kernel, inFlight: InFlight, output: Output, auth: AuthInfo | undefined) {
    super(parts, inFlight, output, { transport: "stdio", auth, remoteAddress: undefined, header: () => undefined });
    this.handshake = new Handshake(parts, this);
  }

  get openCalls(): number {
    return this.calls.size;
  }

  receive(line: Line): void {
    const { admission, limits, served } = this.kernel;
    if (line !== "too-large" && line.every((byte) => BLANK.includes(byte))) return;
    const parsed =
      line === "too-large"
        ? undefined
        : parseMessage(line, limits.jsonDepth, admission.memory, this.sender.auth?.subject);
    if (parsed?.kind === "parsed") this.serve(parsed, served);
    else if (parsed?.kind === "no-room") this.refuse(parsed.id, admission.memory.refuseMessage(parsed.cost));
    else this.refuse(null, parsed ? parseErrorRejection(parsed.problem) : tooLargeRejection(limits.bodyBytes));
  }

  /** No answer can come any more, so calls that wait for one are told. */
  endInput(): void {
    this.canAnswer = false;
    const reason = failureRejection("The input ended before the question was answered");
    for (const call of [...this.calls.values()]) if (call.isWaitingForAnswers) call.stop(reason);
  }

  /** Called when the client is reading again. Listeners catch up if a message to it was dropped meanwhile. */
  drained(): void {
    if (!this.hasDropped) return;
    this.hasDropped = false;
    this.kernel.sessions.channels.catchUp();
  }

  override finish(call: Call, outcome: Outcome): void {
    if (call !== this.handshake.notifications) super.finish(call, outcome);
  }
}
