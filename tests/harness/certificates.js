import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const NEEDS_OPENSSL = { "apt install openssl": ["openssl"] };

/** Makes a certificate authority, and a certificate of it that names "localhost" alone. */
export function certify() {
  const cwd = mkdtempSync(join(tmpdir(), "tripod-tls-"));
  const make = (name, more) => {
    const words = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=${name} ${more}`;
    execFileSync("openssl", [...words.split(" "), "-keyout", `${name}.key`, "-out", `${name}.pem`], {
      cwd,
      stdio: "pipe",
    });
  };
  make("ca", "-addext keyUsage=keyCertSign");
  make("leaf", "-CA ca.pem -CAkey ca.key -addext subjectAltName=DNS:localhost -addext basicConstraints=CA:FALSE");
  const [ca, cert, key] = ["ca.pem", "leaf.pem", "leaf.key"].map((file) => readFileSync(join(cwd, file), "utf8"));
  rmSync(cwd, { recursive: true });
  return { ca, cert, key };
}
