import { spawnSync } from "node:child_process";
import path from "node:path";
import { LOOPBACK } from "./ports.ts";

/** One end of a loopback connection: its own port, the other end's, and who holds it. */
interface End {
  from: number;
  to: number;
  pid: number;
}

const PORT = `\\S*${LOOPBACK.replaceAll(".", "\\.")}\\]?:(\\d+)`;

/**
 * Whether a connection comes from a process that this user may not signal, and so does not own.
 * For systems without /proc. One that does not list even the host's own end does not say.
 */
export function isOthersProcess(port: number, peerPort: number, ends = endsAt(port)): boolean {
  const holders = (from: number, to: number): End[] =>
    ends.filter((end) => end.from === from && end.to === to);
  return holders(port, peerPort).length > 0 && !holders(peerPort, port).some(isOurs);
}

function isOurs({ pid }: End): boolean {
  try {
    // Windows lists a socket that no process holds under 0, which to `kill` means this process.
    return pid > 0 && process.kill(pid, 0);
  } catch {
    return false;
  }
}

function endsAt(port: number): End[] {
  if (process.platform === "win32") {
    const netstat = path.join(process.env.SystemRoot ?? "C:\\Windows", "System32", "netstat.exe");
    return endsInNetstat(outputOf(netstat, ["-ano"]));
  }
  // Root may signal anyone, so the list is of this user's processes alone.
  const only = ["-a", `-iTCP:${port}`, `-u${process.geteuid?.()}`];
  const env = { PATH: `/usr/sbin:/usr/bin:${process.env.PATH}` };
  return endsInLsof(outputOf("lsof", ["-bnPw", "-Fpn", ...only], env));
}

/** The state's name is in the system's language, and may be several words. */
export function endsInNetstat(output: string): End[] {
  const rows = output.matchAll(new RegExp(`^ *TCP +${PORT} +${PORT} .* (\\d+)\\s*$`, "gm"));
  return [...rows].map(([, from, to, pid]) => endOf(from, to, pid));
}

/** A line `p<pid>` comes before that process's lines `n<address>-><address>`. */
export function endsInLsof(output: string): End[] {
  return output.split(/^p/m).flatMap((lines) => {
    const rows = lines.matchAll(new RegExp(`^n${PORT}->${PORT}$`, "gm"));
    return [...rows].map(([, from, to]) => endOf(from, to, lines.split("\n")[0]));
  });
}

function endOf(from = "", to = "", pid = ""): End {
  return { from: Number(from), to: Number(to), pid: Number(pid) };
}

function outputOf(program: string, argv: string[], env = process.env): string {
  const options = { env, encoding: "latin1", windowsHide: true, maxBuffer: Infinity } as const;
  return spawnSync(program, argv, options).stdout ?? "";
}
