import { expect, test } from "vitest";
import { isOtherUser } from "./peer-user.ts";

const me = process.geteuid?.() ?? 0;
const row = (from, to, uid, inode = 77, prefix = "") =>
  `   1: ${prefix}0100007F:${from} ${prefix}0100007F:${to} 01 00000000:00000000 00:00000000 00000000  ${uid}        0 ${inode} 1\n`;
const host = row("1E78", "C350", me);
const mapped = "0000000000000000FFFF0000";

test.each([
  ["this user", host + row("C350", "1E78", me), "", false],
  ["root", host + row("C350", "1E78", 0), "", false],
  ["this user, from an IPv6 socket", host, row("C350", "1E78", me, 77, mapped), false],
  ["anyone, on a system that does not say", "", "", false],
  ["another user", host + row("C350", "1E78", me + 1), "", true],
  ["another user, from an IPv6 socket", host, row("C350", "1E78", me + 1, 77, mapped), true],
  ["a caller that has closed its socket", host + row("C350", "1E78", 0, 0), "", true],
  ["a caller that has gone", host, "", true],
])("tells whether a connection is another user's: %s", (_, tcp, tcp6, other) => {
  const read = (name) => (name.endsWith("6") ? tcp6 : tcp);
  expect(isOtherUser({ localPort: 7800, remotePort: 50_000 }, read)).toBe(other);
});
