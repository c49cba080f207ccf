import { expect, test } from "vitest";
import { addressesOf } from "../src/address.ts";

// The rule is a pure function, and nothing here opens a connection.
const resolving = (addresses, allowed = []) =>
  addressesOf(new URL("https://hooks.example/"), async () => addresses, allowed);
const written = (host) => addressesOf(new URL(`https://${host}/`), () => Promise.reject(new Error("resolved")), []);

const NOT_PUBLIC = `0.0.0.0 0.1.2.3 10.0.0.1 100.64.0.1 127.0.0.1 127.255.0.9 169.254.169.254 172.16.0.1 172.31.255.255
  192.0.0.8 192.0.2.1 192.88.99.1 192.168.1.1 198.18.0.1 198.51.100.1 203.0.113.1 224.0.0.1 240.0.0.1 255.255.255.255
  :: ::1 ::ffff:10.0.0.1 ::ffff:7f00:1 ::7f00:1 64:ff9b::a00:1 64:ff9b:1::1 100::1 2001::1 2001:2::1 2001:db8::1
  2002:a00:1::1 3fff::1 5f00::1 fc00::1 fd00:ec2::254 fe80::1 fec0::1 ff02::1`.split(/\s+/);

test.for(NOT_PUBLIC)("%s is refused, resolved or written", async (address) => {
  expect(await resolving([address])).toEqual([]);
  expect(await written(address.includes(":") ? `[${address}]` : address)).toEqual([]);
});

test.for(["2130706433", "0x7f.1", "0177.0.0.1", "127.1", "①②⑦.0.0.1", "10.0.0.1."])(
  "so is the spelling %s",
  async (host) => {
    expect(await written(host)).toEqual([]);
  },
);

test("of a name's addresses only the public ones are left, IPv4 first", async () => {
  const found = ["2600::1", "10.0.0.1", "not an address", "172.32.0.1", "::ffff:11.0.0.1", "64:ff9b::b00:1"];
  expect(await resolving(found)).toEqual(["172.32.0.1", "11.0.0.1", "2600::1", "64:ff9b::b00:1"]);
});

test("an allowed range lets in that range alone", async () => {
  const found = ["10.20.0.1", "10.21.0.1", "fd00::1", "fd01::1"];
  expect(await resolving(found, ["10.20.0.0/16", "fd00::/16"])).toEqual(["10.20.0.1", "fd00::1"]);
});
