import type { FromBus } from "../protocol/wire.ts";
import type { Peers } from "./peers.ts";

/** One poll that idles, and one that came with the latest call and will carry its reply. */
const OPEN_POLLS = 2;

/**
 * A two-way link over calls that only the other side can make. Each call hands over messages and
 * stays open until there are some to give back, so a command costs one round trip.
 */
export function longPoll(peers: Peers): (messages: string) => Promise<string> {
  const polls: ((messages: string) => void)[] = [];
  let outbox: FromBus[] = [];

  const deliver = (): void => {
    if (outbox.length === 0 || polls.length === 0) return;
    polls.pop()?.(JSON.stringify(outbox));
    outbox = [];
  };
  const peer = peers.connect((messages) => {
    outbox = outbox.concat(messages);
    deliver();
  });

  return (messages) =>
    new Promise((resolve) => {
      if (polls.push(resolve) > OPEN_POLLS) polls.shift()?.("[]");
      peer.receive(JSON.parse(messages));
      deliver();
    });
}
