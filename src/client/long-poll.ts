import type { ToBus, WorkerDoor } from "../protocol/wire.ts";
import type { BusLink } from "./bus-link.ts";

/**
 * Carries a link over the worker's `exchange`, and keeps one call open for the worker to answer.
 * When `exchange` fails it stops; the link's owner finds out why, and closes it.
 */
export function pollOver(
  exchange: WorkerDoor["exchange"],
  link: () => BusLink,
  failed: () => void = () => {},
): (messages: ToBus[]) => void {
  let open = 0;
  const post = (messages: ToBus[]): void => {
    open++;
    exchange(JSON.stringify(messages)).then((replies) => {
      link().receive(JSON.parse(replies));
      if (--open === 0) post([]);
    }, failed);
  };
  return post;
}
