import { readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { ignoreInGit, STATE_FOLDER } from "../state-folder.ts";

/** How to reach a running host. Whoever can read it can run code in the game. */
export interface Descriptor {
  port: number;
  token: string;
  pid: number;
}

/** Each host has a file of its own, and this one repeats the one with the lowest port. */
const MAIN = "server.json";
const OWN = /^server-\d+\.json$/;

export interface Descriptors {
  live: Descriptor[];
  /** Files that are unreadable, or that a process left behind when it was killed. */
  stale: string[];
}

export function readDescriptors(project: string): Descriptors {
  const folder = path.join(project, STATE_FOLDER);
  const names = attempt(() => readdirSync(folder)) ?? [];
  const live = new Map<number, Descriptor>();
  const stale: string[] = [];
  for (const name of names.filter((other) => other === MAIN || OWN.test(other))) {
    const file = path.join(folder, name);
    const found = attempt(
      (): Descriptor => JSON.parse(new TextDecoder().decode(readFileSync(file))),
    );
    if (found && isLive(found)) live.set(found.port, found);
    else stale.push(file);
  }
  return { live: [...live.values()].sort((a, b) => a.port - b.port), stale };
}

/** Returns the function that takes it back, which is synchronous so that it can run at exit. */
export function publishDescriptor(project: string, descriptor: Descriptor): () => void {
  const folder = path.join(project, STATE_FOLDER);
  const own = path.join(folder, `server-${descriptor.port}.json`);
  const refresh = (): void => {
    const main = path.join(folder, MAIN);
    rmSync(main, { force: true });
    const { live, stale } = readDescriptors(project);
    for (const file of stale) rmSync(file, { force: true });
    if (live[0]) writeOwnerOnly(main, live[0]);
  };
  ignoreInGit(folder);
  writeOwnerOnly(own, descriptor);
  refresh();
  return () => {
    rmSync(own, { force: true });
    refresh();
  };
}

/** A rename never shows half a file, and does not inherit the mode of the one that it replaces. */
function writeOwnerOnly(file: string, descriptor: Descriptor): void {
  const draft = `${file}.${process.pid}.tmp`;
  rmSync(draft, { force: true });
  writeFileSync(draft, `${JSON.stringify(descriptor)}\n`, { mode: 0o600, flag: "wx" });
  renameSync(draft, file);
}

function isLive({ port, token, pid }: Descriptor): boolean {
  const wellFormed = Number.isInteger(port) && typeof token === "string" && pid > 0;
  return wellFormed && attempt(() => process.kill(pid, 0)) === true;
}

function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
