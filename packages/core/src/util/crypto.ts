import { type Bytes, concatBytes, encodeUtf8, type NodeBuffer, toBase64Url } from "./bytes.ts";
import { lazy } from "./lazy.ts";
import type { MaybePromise } from "./maybe-promise.ts";

/** AES-256-GCM under one key. A `binding` is associated data: it is authenticated, and not part of the ciphertext. */
export interface Cipher {
  /** Gives the ciphertext and then its tag, in parts. */
  encrypt(nonce: Bytes, binding: string, text: string): MaybePromise<Uint8Array[]>;
  /** Fails unless the tag is right. */
  decrypt(nonce: Bytes, binding: string, sealed: Bytes): MaybePromise<Uint8Array>;
}

export interface Primitives {
  /** Gives the SHA-256 of a text, as Base64url. */
  digest(text: string): MaybePromise<string>;
  cipher(key: Bytes): MaybePromise<Cipher>;
}

interface NodeCipher {
  setAAD(data: Uint8Array): NodeCipher;
  setAuthTag(tag: Uint8Array): NodeCipher;
  getAuthTag(): Uint8Array;
  update(data: Uint8Array | string, encoding?: "utf8"): Uint8Array;
  final(): Uint8Array;
}

/** This is the part of `node:crypto` that is used. */
export interface NodeCrypto {
  hash(name: string, text: string, encoding: string): string;
  createCipheriv(name: string, key: Uint8Array, nonce: Uint8Array): NodeCipher;
  createDecipheriv(name: string, key: Uint8Array, nonce: Uint8Array, options: object): NodeCipher;
}

const KEY_BITS = 256;
const NONCE_BYTES = 12;
const TAG_BYTES = 16;
const FULL_TAG = { authTagLength: TAG_BYTES };

export const WEB_PRIMITIVES: Primitives = {
  digest: async (text) => toBase64Url(new Uint8Array(await crypto.subtle.digest("SHA-256", encodeUtf8(text)))),
  async cipher(bytes) {
    const key = await crypto.subtle.importKey("raw", bytes, "AES-GCM", false, ["encrypt", "decrypt"]);
    const gcm = (iv: Bytes, binding: string) => ({ name: "AES-GCM", iv, additionalData: encodeUtf8(binding) });
    return {
      encrypt: async (nonce, binding, text) => [
        new Uint8Array(await crypto.subtle.encrypt(gcm(nonce, binding), key, encodeUtf8(text))),
      ],
      decrypt: async (nonce, binding, sealed) =>
        new Uint8Array(await crypto.subtle.decrypt(gcm(nonce, binding), key, sealed)),
    };
  },
};

/** Texts are encoded by `Buffer`, which takes short ones from a pool, where a `TextEncoder` would allocate each time. */
export function nodePrimitives(node: NodeCrypto, Buffer: NodeBuffer): Primitives {
  return {
    digest: (text) => node.hash("sha256", text, "base64url"),
    cipher: (key) => ({
      encrypt(nonce, binding, text) {
        const cipher = node.createCipheriv("aes-256-gcm", key, nonce).setAAD(Buffer.from(binding));
        return [cipher.update(text, "utf8"), cipher.final(), cipher.getAuthTag()];
      },
      decrypt(nonce, binding, sealed) {
        const cipher = node.createDecipheriv("aes-256-gcm", key, nonce, FULL_TAG).setAAD(Buffer.from(binding));
        cipher.setAuthTag(sealed.subarray(-TAG_BYTES));
        const plain = cipher.update(sealed.subarray(0, -TAG_BYTES));
        const rest = cipher.final();
        return rest.length === 0 ? plain : concatBytes([plain, rest]);
      },
    }),
  };
}

/** Prefers `node:crypto`, since Web Crypto sends each step to another thread, which takes as long as several calls. */
export const primitives = lazy((): Primitives => {
  const { process, Buffer } = globalThis as unknown as {
    process: { getBuiltinModule(name: string): NodeCrypto };
    Buffer: NodeBuffer;
  };
  try {
    // The module may be missing, be a stub, or lack a part of what is used, so each step is tried once.
    const native = nodePrimitives(process.getBuiltinModule("node:crypto"), Buffer);
    native.digest("");
    const cipher = native.cipher(new Uint8Array(KEY_BITS / 8)) as Cipher;
    const nonce = new Uint8Array(NONCE_BYTES);
    cipher.decrypt(nonce, "trial", concatBytes(cipher.encrypt(nonce, "trial", "trial") as Uint8Array[]));
    return native;
  } catch {
    return WEB_PRIMITIVES;
  }
});

export function digest(text: string): MaybePromise<string> {
  return primitives().digest(text);
}

/** Gives the cipher under the key that HKDF-SHA-256 derives from a secret. */
export async function deriveCipher(secret: string, salt: Bytes, purpose: string): Promise<Cipher> {
  const material = await crypto.subtle.importKey("raw", encodeUtf8(secret), "HKDF", false, ["deriveBits"]);
  const derivation = { name: "HKDF", hash: "SHA-256", salt, info: encodeUtf8(purpose) };
  return primitives().cipher(new Uint8Array(await crypto.subtle.deriveBits(derivation, material, KEY_BITS)));
}
