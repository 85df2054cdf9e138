import { readFileSync } from "node:fs";
import type { Socket } from "node:net";
import { isOthersProcess } from "./peer-process.ts";

/** A read may skip a row while others come and go, so the usual table gets a second one. */
const TABLES = ["/proc/net/tcp", "/proc/net/tcp6", "/proc/net/tcp"];
/** 127.0.0.1 as Linux prints it, alone or at the end of an IPv6 address. */
const LOOPBACK = "(?:0{16}FFFF0000)?0100007F";
const ROOT = 0;

type Ports = Pick<Socket, "localPort" | "remotePort">;

/**
 * Whether a connection comes from someone who could not read the descriptor's file. They may have
 * the token all the same, from a web server that serves the project's folder.
 */
export function isOtherUser({ localPort, remotePort }: Ports): boolean {
  // A socket that is already closed has no ports.
  if (!localPort || !remotePort) return true;
  return (process.platform === "linux" ? isOthersSocket : isOthersProcess)(localPort, remotePort);
}

/** Linux lists each socket's owner. */
export function isOthersSocket(localPort: number, remotePort: number, read = tableOf): boolean {
  let listsHost = false;
  for (const name of TABLES) {
    const table = read(name);
    const owner = ownerOf(table, remotePort, localPort);
    if (owner !== undefined) return owner !== process.geteuid?.() && owner !== ROOT;
    listsHost ||= table.includes(`0100007F:${hex(localPort)} `);
  }
  // A caller that has hung up could have been anyone.
  return listsHost;
}

/** A socket that no process holds has inode 0, and is listed as root's whoever made it. */
function ownerOf(table: string, from: number, to: number): number | undefined {
  const ends = `${LOOPBACK}:${hex(from)} ${LOOPBACK}:${hex(to)}`;
  const [, uid] = new RegExp(`: ${ends}(?: +\\S+){4} +(\\d+) +\\d+ +[1-9]`).exec(table) ?? [];
  return uid === undefined ? undefined : Number(uid);
}

function hex(port: number): string {
  return port.toString(16).toUpperCase().padStart(4, "0");
}

function tableOf(name: string): string {
  try {
    return readFileSync(name, "latin1");
  } catch {
    return "";
  }
}
