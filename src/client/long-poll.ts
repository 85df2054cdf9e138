import type { ToBus, WorkerEndpoint } from "../protocol/wire.ts";
import type { BusLink } from "./bus-link.ts";

/**
 * Gives a link its `post` function. The worker can only speak in reply to an `exchange` call, so
 * one is always kept open. If that fails, polling stops and `failed` is called to close the link.
 */
export function pollOver(
  exchange: WorkerEndpoint["exchange"],
  link: () => Pick<BusLink, "receive">,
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
