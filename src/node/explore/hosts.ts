import { networkInterfaces } from "node:os";
import { CommandError } from "../../protocol/command-error.ts";

/** Whether an address is on this machine by its very name. A name that only resolves to it may not stay so. */
export function isLocal({ protocol, hostname }: URL): boolean {
  return protocol === "file:" || /^((.+\.)?localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
}

/** What a game may call this machine. WebRTC gives a peer's address, and never its name. */
export function ownHosts(game: URL): string[] {
  const addresses = Object.values(networkInterfaces()).flatMap((all = []) => all);
  return [...(isLocal(game) ? [game.hostname] : []), ...addresses.map(({ address }) => address)];
}

export function refuseRemote(url: URL): void {
  if (isLocal(url)) return;
  const message = `${url.origin} is not on this machine, and explore presses everything that it can. Run the game on localhost or, if it is yours to test there, pass allowRemote (--allow-remote).`;
  throw new CommandError("remote_game", message);
}

/** Matches the paths of a game's own pages: the one that it starts on, and the others in its folder. */
export function pagesOf({ pathname }: URL): RegExp {
  const literally = (text: string): string => text.replace(/[^\w/]/g, "\\$&");
  const folder = pathname.slice(0, pathname.lastIndexOf("/") + 1);
  // A page's name ends in .html, or has no extension.
  return new RegExp(`^(${literally(pathname)}|${literally(folder)}(.*/)?([^/.]*|[^/]*\\.html?))$`);
}
