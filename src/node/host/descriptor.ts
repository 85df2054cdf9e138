import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { CommandError, messageOf } from "../../protocol/command-error.ts";
import { ignoreInGit, STATE_FOLDER } from "../state-folder.ts";

// Any web server on the project's folder may serve `.sameframe`. So the descriptor there only names
// the file that holds the token, which is in the user's own state folder.

/** How to reach a running host. Whoever has the token can run code in the game. */
export interface Descriptor {
  port: number;
  token: string;
  pid: number;
}

interface DescriptorFile extends Omit<Descriptor, "token"> {
  tokenFile: string;
}

/** Each host has a file of its own, and this one repeats the one with the lowest port. */
const MAIN = "server.json";
const OWN = /^server-\d+\.json$/;

export interface Descriptors {
  live: (Descriptor & DescriptorFile)[];
  /** Files that are unreadable, or that a process left behind when it was killed. */
  stale: string[];
}

export function readDescriptors(project: string): Descriptors {
  const folder = path.join(project, STATE_FOLDER);
  const names = attempt(() => readdirSync(folder)) ?? [];
  const live = new Map<number, Descriptor & DescriptorFile>();
  const stale: string[] = [];
  for (const name of names.filter((other) => other === MAIN || OWN.test(other))) {
    const file = path.join(folder, name);
    const found = attempt(() => readDescriptor(file));
    if (!found) stale.push(file);
    else if (attempt(() => process.kill(found.pid, 0))) live.set(found.port, found);
    else stale.push(file, found.tokenFile);
  }
  return { live: [...live.values()].sort((a, b) => a.port - b.port), stale };
}

function readDescriptor(file: string): (Descriptor & DescriptorFile) | undefined {
  const found: DescriptorFile = JSON.parse(new TextDecoder().decode(readFileSync(file)));
  // A descriptor that came with a download must not have any other file read or removed.
  if (path.basename(found.tokenFile) !== tokenFileName(found)) return undefined;
  return { ...found, token: readFileSync(found.tokenFile, "utf8") };
}

function tokenFileName({ pid, port }: Omit<Descriptor, "token">): string {
  return `host-${Number(pid)}-${Number(port)}.token`;
}

/** Returns the function that takes it back, which is synchronous so that it can run at exit. */
export function publishDescriptor(project: string, descriptor: Descriptor): () => void {
  const folder = path.join(project, STATE_FOLDER);
  const own = path.join(folder, `server-${descriptor.port}.json`);
  const write = (file: string, { port, pid, tokenFile }: DescriptorFile): void =>
    writeOwnerOnly(file, `${JSON.stringify({ port, pid, tokenFile })}\n`);
  const refresh = (): void => {
    const main = path.join(folder, MAIN);
    rmSync(main, { force: true });
    const { live, stale } = readDescriptors(project);
    for (const file of stale) rmSync(file, { force: true });
    if (live[0]) write(main, live[0]);
  };
  const tokenFile = storeToken(descriptor);
  ignoreInGit(folder);
  write(own, { ...descriptor, tokenFile });
  refresh();
  return () => {
    for (const file of [own, tokenFile]) rmSync(file, { force: true });
    refresh();
  };
}

function storeToken(descriptor: Descriptor): string {
  const state = process.env.XDG_STATE_HOME || path.join(homedir(), ".local", "state");
  const file = path.resolve(state, "sameframe", tokenFileName(descriptor));
  try {
    mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
    writeOwnerOnly(file, descriptor.token);
    return file;
  } catch (thrown) {
    const message = `sameframe cannot store its token: ${messageOf(thrown)}. Set XDG_STATE_HOME to a folder of your own that no web server serves.`;
    throw new CommandError("no_state_folder", message);
  }
}

/** A rename never shows half a file, and does not inherit the mode of the one that it replaces. */
function writeOwnerOnly(file: string, text: string): void {
  const draft = `${file}.${process.pid}.tmp`;
  rmSync(draft, { force: true });
  writeFileSync(draft, text, { mode: 0o600, flag: "wx" });
  renameSync(draft, file);
}

function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
