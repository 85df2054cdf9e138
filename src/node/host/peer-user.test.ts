import { expect, test } from "vitest";
import { endsInLsof, endsInNetstat, isOthersProcess } from "./peer-process.ts";
import { isOthersSocket } from "./peer-user.ts";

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
  expect(isOthersSocket(7800, 50_000, read)).toBe(other);
});

const listed = (from, to, pid, state = "ESTABLISHED") =>
  `  TCP    127.0.0.1:${from}         127.0.0.1:${to}        ${state}     ${pid}\r\n`;
const served = listed(7800, 50_000, process.pid);

test.each([
  ["a process of ours", served + listed(50_000, 7800, process.pid, "EN COURS"), false],
  ["anyone, if the list lacks the host", "", false],
  ["a process that is out of reach", served + listed(50_000, 7800, 2 ** 30), true],
  ["a caller that has closed its socket", served + listed(50_000, 7800, 0, "TIME_WAIT"), true],
  ["a caller that is not listed", served + listed(50_001, 7800, process.pid), true],
])("tells it from Windows's netstat: %s", (_, output, other) => {
  expect(isOthersProcess(7800, 50_000, endsInNetstat(output))).toBe(other);
});

test("tells it from lsof, which lists this user's processes alone", () => {
  const own = `p${process.pid}\nf20\nn127.0.0.1:7800\nf21\nn127.0.0.1:7800->127.0.0.1:50000\n`;
  const caller = `p${process.ppid}\nf5\nn[::ffff:127.0.0.1]:50000->[::ffff:127.0.0.1]:7800\n`;
  expect(isOthersProcess(7800, 50_000, endsInLsof(own))).toBe(true);
  expect(isOthersProcess(7800, 50_000, endsInLsof(own + caller))).toBe(false);
});
