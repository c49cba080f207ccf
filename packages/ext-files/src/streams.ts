import { toBase64Url } from "@tripod-mcp/core/toolkit";

export type Chunks = AsyncIterable<Uint8Array>;

/** Makes a stream that opens its source at the first read, and reads only as fast as its consumer does. */
export function streamOf(open: () => Promise<Chunks>): ReadableStream<Uint8Array> {
  let opened: Promise<AsyncIterator<Uint8Array>> | undefined;
  return new ReadableStream<Uint8Array>(
    {
      async pull(controller) {
        opened ??= open().then((chunks) => chunks[Symbol.asyncIterator]());
        const { done, value } = await (await opened).next();
        if (done) controller.close();
        else controller.enqueue(value);
      },
      async cancel() {
        await (await opened)?.return?.();
      },
    },
    { highWaterMark: 0 },
  );
}

/** Passes chunks on, and fails as soon as it is clear that they do not come to `size` bytes. */
export async function* exactly(size: number, chunks: Chunks, mismatch: (received: number) => Error): Chunks {
  let received = 0;
  for await (const chunk of chunks) {
    received += chunk.length;
    if (received > size) throw mismatch(received);
    yield chunk;
  }
  if (received < size) throw mismatch(received);
}

export async function* oneChunk(bytes: Uint8Array): Chunks {
  if (bytes.length > 0) yield bytes;
}

export async function collect(chunks: Chunks, size: number): Promise<Uint8Array<ArrayBuffer>> {
  const bytes = new Uint8Array(size);
  let at = 0;
  for await (const chunk of chunks) {
    bytes.set(chunk, at);
    at += chunk.length;
  }
  return bytes;
}

interface WorkersCrypto {
  DigestStream?: new (algorithm: string) => WritableStream<Uint8Array> & { digest: Promise<ArrayBuffer> };
}

/** Gives a SHA-256 in Base64url. Web Crypto cannot hash a stream, so this uses what each runtime adds to it. */
export async function sha256(chunks: Chunks): Promise<string> {
  const { DigestStream } = crypto as WorkersCrypto;
  if (DigestStream) {
    const sink = new DigestStream("SHA-256");
    const [digest] = await Promise.all([sink.digest, streamOf(async () => chunks).pipeTo(sink)]);
    return toBase64Url(new Uint8Array(digest));
  }
  const hash = process.getBuiltinModule("node:crypto").createHash("sha256");
  for await (const chunk of chunks) hash.update(chunk);
  return hash.digest("base64url");
}
