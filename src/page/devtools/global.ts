import { z } from "zod";
import { BusLink } from "../../client/bus-link.ts";
import { pollOver } from "../../client/long-poll.ts";
import { CommandError } from "../../protocol/command-error.ts";
import type { Capture } from "../../protocol/commands/capture.ts";
import type { WaitResult } from "../../protocol/commands/wait.ts";
import { defineCommand, isDefinedCommand } from "../../protocol/defined-command.ts";
import type { GameApi } from "../../protocol/game-api.ts";
import type { RuntimeOptions } from "../../protocol/options.ts";
import type { FromBus, LinkState } from "../../protocol/wire.ts";
import { ReplayClient } from "../../replay/replay-client.ts";
import type { Registry } from "../commands/registry.ts";
import { forGame, hasAddedToObjects } from "../platform/for-game.ts";
import { painted } from "../platform/renders.ts";
import type { WorkerLink } from "../platform/worker-link.ts";
import { help } from "./help.ts";
import { show } from "./show.ts";

export interface Devtools {
  /** Prints what can be done, or one command's parameters. */
  help(command?: string): Promise<string>;
  /** Prints a capture as a picture. With none, it takes one. */
  show(subject?: Capture | WaitResult): Promise<Capture>;
  readonly defineCommand: typeof defineCommand;
  /** Replaces the commands of a file with those of `exported` that `defineCommand` made. */
  discover(file: string, packageName: string, exported: readonly unknown[]): void;
  readonly z: typeof z;
  readonly CommandError: typeof CommandError;
  readonly link: LinkState;
  /** Resolves once the browser has painted the page, whatever the game's clock does. */
  painted(): Promise<void>;
  /** Takes the options of each copy of the runtime script in the page. The first to set one wins. */
  join(options: RuntimeOptions): void;
}

export type SameframeGlobal = ReplayClient & GameApi & Devtools;

/** `window.sameframe`: the same client as in Node, plus what game code and people call. */
export function createGlobal(
  { link, registry, options }: { link: WorkerLink; registry: Registry; options: RuntimeOptions },
  gameApi: GameApi,
): SameframeGlobal {
  const exchange = (messages: string): Promise<string> =>
    link.call((bus) => bus.exchange(messages));
  const busLink = new BusLink(pollOver(exchange, () => ({ receive })));
  const receive = (messages: FromBus[]): void =>
    // The client and the editor read results too, and would take a game's additions for fields.
    busLink.receive(hasAddedToObjects() ? messages : forGame(messages));
  link.lost.on((failure) => busLink.close(failure));
  if (link.failure) busLink.close(link.failure);
  const client = new ReplayClient(busLink);
  const devtools: Devtools = {
    help: (command) => help(client, command),
    show: (subject) => show(client, subject),
    defineCommand,
    discover: (file, packageName, exported) =>
      registry.discover(file, packageName, exported.filter(isDefinedCommand)),
    z,
    CommandError,
    link,
    painted,
    join: ({ hostUrl, ...later }) => {
      Object.assign(options, { ...later, ...options });
      if (hostUrl) link.call((bus) => bus.joinHost(hostUrl)).catch(() => {});
    },
  };
  return Object.assign(client, gameApi, devtools);
}
